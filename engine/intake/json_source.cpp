#include "engine/intake/file_source.h"
#include "engine/posting/json_splitter.h"
#include "engine/posting/json_transactions.h"
#include "engine/tables/text_source.h"
#include "engine/values/text.h"

namespace daybook::intake {
namespace {

class JsonSource final : public FileSource {
 public:
  JsonSource(const Descriptor& file, const protocol::FileOptions& options, JsonDefaults defaults)
      : text_(file, options.encoding), defaults_(std::move(defaults)) {}

  void read(Problems& /*problems*/, const Take& take) override {
    JsonSplitter splitter;
    // The splitter measures a transaction anew with each part, so a long one gets large parts.
    constexpr std::size_t part_bytes = 1 << 20;
    for (bool last = false; !last;) {
      std::string part;
      while (!last && part.size() < part_bytes) {
        const std::string_view more = text_.next();
        part += more;
        last = more.empty();
      }
      splitter.feed(std::move(part), last, [&](std::string_view object, std::int64_t line) {
        ++count_;
        take({.facts = {.place = line}, .content = object}, text_.bytesRead());
      });
    }
  }

  void build(BatchBuilder& builder, const Piece& piece) const override {
    thread_local std::string padded;
    padded.assign(piece.content).append(json_padding, ' ');
    try {
      readTransaction(builder, {padded.data(), piece.content.size()}, defaults_);
    } catch (const Error& error) {
      // A whole array may be on one line. Only a piece that has just been read can be at fault.
      const std::string line = placeName(piece.facts.place);
      throw error.at(count_ == piece.facts.place ? line
                                                 : fmt::format("{}, transaction {}", line, count_));
    }
  }

  std::string placeName(std::int64_t place) const override { return fmt::format("line {}", place); }

 private:
  tables::TextSource text_;
  JsonDefaults defaults_;
  std::int64_t count_ = 0;
};

}  // namespace

// A header such as "[Date],[Till]" is not JSON.
protocol::FileFormat formatOf(const Descriptor& file, const std::optional<std::string>& encoding) {
  tables::TextSource source(file, encoding);
  const std::string_view text = trimmed(source.next());
  if (source.bytesRead() == 0) {
    fail(ErrorCode::invalid, "the file is empty");
  }
  const std::string_view within = trimmed(text.substr(text.empty() ? 0 : 1));
  const bool array = text.starts_with('[') && (within.empty() || within.find_first_of("{[]") == 0);
  // Below a comment it is still meant as JSON, and gets JSON's error.
  const bool commented =
      text.find_first_of("/#`") == 0 && text.find(R"("data":)") != std::string_view::npos;
  return array || commented || text.starts_with('{') ? protocol::FileFormat::json
                                                     : protocol::FileFormat::csv;
}

std::unique_ptr<FileSource> jsonSource(const Descriptor& file, const protocol::FileOptions& options,
                                       const BatchBuilder& builder) {
  if (!options.key.empty() || !options.group_by.empty() || options.batch || options.date_column ||
      !options.columns.empty()) {
    fail(ErrorCode::usage,
         "this is JSON, in which each transaction has its own key; --key, --group-by, --batch, "
         "--date-column and --column are for CSV");
  }
  const std::vector<TypeDefinition>& types = builder.definitions().types;
  JsonDefaults defaults{.date = options.date};
  if (options.type) {
    defaults.type = builder.typeNamed(*options.type).name;
  } else if (types.size() == 1) {
    defaults.type = types.front().name;
  }
  return std::make_unique<JsonSource>(file, options, std::move(defaults));
}

}  // namespace daybook::intake
