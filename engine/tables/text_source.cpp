#include "engine/tables/text_source.h"

#include <sys/mman.h>
#include <unistd.h>

#include <QStringDecoder>
#include <QStringEncoder>

#include <algorithm>

#include "engine/values/error.h"
#include "engine/values/limits.h"
#include "engine/values/text.h"

namespace daybook::tables {
namespace {

// Small enough to stay in the processor's cache through decoding and parsing.
constexpr std::size_t piece_bytes = 64 * limits::kibibyte;

// Faults come out as NUL, which marks their place.
constexpr auto mark_faults = QStringConverter::Flag::ConvertInvalidToNull;

void refuseWorkbook(std::string_view head) {
  if (head.starts_with("PK\x03\x04") || head.starts_with("\xd0\xcf\x11\xe0")) {
    fail(ErrorCode::invalid,
         "this is a workbook or an archive, not text; open it in the spreadsheet and save it as "
         "\"CSV UTF-8\"");
  }
}

}  // namespace

struct TextSource::Codec {
  struct Decoder : QStringDecoder {
    using QStringDecoder::QStringDecoder;
    // Qt reports no error for a last character that is cut short.
    bool withinCharacter() const { return state.remainingChars > 0; }
  };

  explicit Codec(std::string encoding)
      : name(std::move(encoding)), decoder(name.c_str(), mark_faults) {}

  std::string name;
  Decoder decoder;
  QStringEncoder encoder{QStringConverter::Utf8, mark_faults};
  std::vector<QChar> wide;
  std::string text;
};

TextSource::TextSource(const Descriptor& file, std::optional<std::string> encoding)
    : file_(file), encoding_(std::move(encoding)), bytes_(piece_bytes, '\0') {
  const std::string_view head = readBytes();
  offset_ = 0;
  refuseWorkbook(head);
  const auto marked = QStringConverter::encodingForData(head);
  codec_ = std::make_unique<Codec>(marked ? QStringConverter::nameForEncoding(*marked)
                                          : encoding_.value_or("UTF-8"));
  checkEncoding(codec_->name);
}

TextSource::~TextSource() = default;

std::string_view TextSource::next() {
  const std::string_view text = decodeNext();
  if (text.find('\0') != std::string_view::npos ||
      (text.empty() && codec_->decoder.withinCharacter())) {
    failAtFirstFault();
  }
  return text;
}

std::string_view TextSource::readBytes() {
  const ssize_t count = ::pread(file_.get(), bytes_.data(), bytes_.size(), offset_);
  if (count < 0) {
    failWithErrno(ErrorCode::unavailable, "cannot read the file");
  }
  offset_ += count;
  return {bytes_.data(), static_cast<std::size_t>(count)};
}

std::string_view TextSource::decodeNext() {
  auto& [name, decoder, encoder, wide, text] = *codec_;
  for (std::string_view bytes; !(bytes = readBytes()).empty();) {
    wide.resize(static_cast<std::size_t>(decoder.requiredSpace(std::ssize(bytes) + 4)));
    const QStringView letters(wide.data(), decoder.appendToBuffer(wide.data(), bytes));
    text.resize(static_cast<std::size_t>(encoder.requiredSpace(std::ssize(wide))));
    const char* end = encoder.appendToBuffer(text.data(), letters);
    if (end != text.data()) {
      return {text.data(), end};
    }
  }
  return {};
}

// Reads the file again, so that a good one never pays for counting lines.
void TextSource::failAtFirstFault() const {
  TextSource again(file_, encoding_);
  std::int64_t line = 1;
  char previous = ' ';
  for (std::string_view text; previous != '\0' && !(text = again.decodeNext()).empty();) {
    for (const char letter : text) {
      line += letter == '\r' || (letter == '\n' && previous != '\r') ? 1 : 0;
      previous = letter;
      if (letter == '\0') {
        break;
      }
    }
  }
  if (previous != '\0') {
    fail(ErrorCode::invalid,
         "line {} ends within a character: the file was cut short, or needs --encoding", line);
  }
  if (!codec_->decoder.hasError() && !codec_->encoder.hasError()) {
    fail(ErrorCode::invalid,
         "line {} has a NUL character; remove it or, if the file is UTF-16, say so with --encoding "
         "UTF-16LE",
         line);
  }
  fail(ErrorCode::invalid,
       "line {} is not {} text; save the file as UTF-8, or name its encoding, as in --encoding "
       "windows-1252",
       line, printable(codec_->name));
}

void checkEncoding(const std::string& name) {
  if (name.empty() || !QStringDecoder(name.c_str()).isValid()) {
    fail(ErrorCode::usage, "{} is not a known encoding; try windows-1252 or UTF-16LE", cited(name));
  }
}

Descriptor memoryFile(std::string_view bytes) {
  Descriptor file(::memfd_create("daybook-table", MFD_CLOEXEC));
  if (!file) {
    failWithErrno(ErrorCode::unavailable, "cannot hold the file in memory");
  }
  file.write(bytes, "the file to memory");
  return file;
}

}  // namespace daybook::tables
