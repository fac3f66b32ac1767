#include "app/ctl/commands.h"
#include "app/ctl/invocation.h"
#include "app/ctl/output.h"
#include "app/ctl/table.h"
#include "app/ctl/transaction_text.h"

namespace daybook::ctl {
namespace {

std::string describeFacts(const protocol::TransactionDetail& detail) {
  Table facts({"", ""});
  facts.add(
      {"Transaction", fmt::format("{} {}, id {}", detail.type, detail.key, number(detail.id))});
  facts.add({"State", std::string(nameOf(detail.state))});
  if (detail.state != WorkState::posted) {
    facts.add({"Why", detail.why});
  }
  facts.add({"Amount", amountText(detail.amount)});
  facts.add({"Day",
             detail.own_date == detail.date
                 ? std::string(detail.date.text())
                 : fmt::format("{}, though dated {}", detail.date.text(), detail.own_date.text())});
  facts.add({"From", fmt::format("{} at {}", detail.sender, detail.origin)});
  return facts.text();
}

Report runShow(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  const auto [detail, json] = invocation.ask(protocol::ShowTransaction{
      arguments.text("TYPE"), arguments.text("KEY"), arguments.optional("--origin")});
  if (invocation.wantsJson()) {
    return {json};
  }
  return {json,
          paragraphs({describeFacts(detail), describeData(detail.data), describeAudit(detail.audit),
                      describeTimeline(invocation, detail.timeline)})};
}

}  // namespace

Command showCommand() {
  return {"show",
          "Show a transaction, with its audit trail",
          {{"TYPE", "Its type, as in [type.NAME]", Occurs::required},
           {"KEY", "Its key, such as the receipt's number", Occurs::required},
           {"--origin SITE", "The site that first accepted it; by default this one"}},
          runShow,
          {"show invoice 1004"}};
}

}  // namespace daybook::ctl
