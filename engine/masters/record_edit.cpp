#include "engine/books/journal.h"
#include "engine/masters/master_files.h"
#include "engine/protocol/masters.h"
#include "engine/scripts/audit_view.h"

namespace daybook {
namespace {

// One request to change one record, read and checked against the record as it is now.
class RecordEdit {
 public:
  RecordEdit(const protocol::RecordRequest& request, Commit& commit, Maintenance& maintenance,
             const Definitions& definitions)
      : request_(request),
        commit_(commit),
        maintenance_(maintenance),
        definitions_(definitions),
        master_(maintenance.master(request.master)) {
    for (const protocol::FieldText& field : request.fields) {
      fields_.push_back({field.name, parseField(fieldAt(master_, fieldNamed(master_, field.name)),
                                                field.value, definitions.site.money_decimals)});
    }
    stored_ = maintenance.find(commit, master_, fields_);
    checkSeen();
  }

  protocol::Maintained put(bool must_be_new) {
    if (must_be_new && stored_) {
      fail(ErrorCode::conflict, "{} exists already", printable(title()));
    }
    const std::optional<ChangeKind> kind = maintenance_.put(commit_, master_, fields_);
    return kind ? recorded(*kind) : protocol::Maintained();
  }

  protocol::Maintained remove() {
    for (const std::size_t index : master_.key) {
      if (given(index).isNull()) {
        fail(ErrorCode::invalid, "{}: is required, to say which record",
             fieldAt(master_, index).name);
      }
    }
    if (!stored_) {
      fail(ErrorCode::not_found, "there is no {}", printable(title()));
    }
    // A further field is a condition, so that it never deletes what the caller did not describe.
    for (const NamedValue& field : fields_) {
      const std::size_t index = fieldNamed(master_, field.name);
      if (!isKeyField(master_, index) && field.value != stored_->values[index]) {
        fail(ErrorCode::conflict, "the {} of {} is {}", field.name, printable(title()),
             cited(textOf(index, stored_->values[index])));
      }
    }
    maintenance_.remove(commit_, master_, fields_);
    return recorded(ChangeKind::delete_);
  }

 private:
  Value given(std::size_t index) const {
    const auto found = std::ranges::find_if(
        fields_, [&](const NamedValue& field) { return fieldNamed(master_, field.name) == index; });
    return found == fields_.end() ? Value() : found->value;
  }

  std::string textOf(std::size_t index, Value value) const {
    return plainText(fieldAt(master_, index), value, definitions_.site.money_decimals);
  }

  // "item 85123A"
  std::string title() const {
    std::vector<std::string> parts;
    parts.reserve(master_.key.size());
    for (const std::size_t index : master_.key) {
      parts.push_back(textOf(index, given(index)));
    }
    return std::string(trimmed(master_.name + ' ' + joined(parts, "/")));
  }

  // As it is shown, or in another spelling of that number: 6.95 for 6.950.
  bool isStored(std::size_t index, std::string_view text) const {
    const Value stored = stored_->values[index];
    try {
      return text == textOf(index, stored) ||
             parseField(fieldAt(master_, index), text, definitions_.site.money_decimals) == stored;
    } catch (const Error&) {
      return false;
    }
  }

  void checkSeen() const {
    if (!request_.seen.empty() && !stored_) {
      fail(ErrorCode::conflict, "{} has been deleted meanwhile", printable(title()));
    }
    Problems problems;
    for (const protocol::FieldText& seen : request_.seen) {
      const std::size_t index = fieldNamed(master_, seen.name);
      if (!isStored(index, seen.value)) {
        const std::string now = textOf(index, stored_->values[index]);
        problems.add(
            Error(ErrorCode::conflict, fmt::format("{} has changed meanwhile, from {} to {}",
                                                   seen.name, cited(seen.value), cited(now))));
      }
    }
    problems.throwIfAny();
  }

  protocol::Maintained recorded(ChangeKind kind) {
    std::string audit;
    maintenance_.changes().appendAudit(audit);
    std::vector<std::string> detail;
    for (std::size_t index = 0; kind == ChangeKind::alter && index < widthOf(master_); ++index) {
      const Value was = stored_->values[index];
      const bool named = std::ranges::any_of(fields_, [&](const NamedValue& field) {
        return fieldNamed(master_, field.name) == index;
      });
      if (named && given(index) != was) {
        detail.push_back(fmt::format("{} from {} to {}", fieldAt(master_, index).name,
                                     cited(textOf(index, was)),
                                     cited(textOf(index, given(index)))));
      }
    }
    if (!trimmed(request_.reason).empty()) {
      detail.emplace_back(trimmed(request_.reason));
    }
    constexpr std::array<std::string_view, 3> past_tenses{"added", "altered", "deleted"};
    journal(commit_, past_tenses.at(static_cast<std::size_t>(kind)), title(), joined(detail, "; "));
    return {kind, auditEntries(audit, definitions_)};
  }

  const protocol::RecordRequest& request_;
  Commit& commit_;
  Maintenance& maintenance_;
  const Definitions& definitions_;
  const Master& master_;
  std::vector<NamedValue> fields_;
  std::optional<StoredRecord> stored_;
};

}  // namespace

void serveRecordEdits(Catalog& catalog, Operations& operations, Maintenance& maintenance) {
  operations.write<protocol::PutRecord>([&](const auto& request, Commit& commit) {
    return RecordEdit(request, commit, maintenance, *catalog.current()).put(request.must_be_new);
  });
  operations.write<protocol::DeleteRecord>([&](const auto& request, Commit& commit) {
    return RecordEdit(request, commit, maintenance, *catalog.current()).remove();
  });
}

}  // namespace daybook
