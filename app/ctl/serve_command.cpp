#include "app/ctl/commands.h"
#include "app/ctl/interruption.h"
#include "app/ctl/invocation.h"
#include "app/ctl/output.h"
#include "engine/protocol/access.h"

namespace daybook::ctl {
namespace {

Report runServe(Invocation& invocation) {
  const OpenSite site = invocation.open({.listen = invocation.arguments().optional("--listen")},
                                        true, interruption());
  if (!site.engine) {
    fail(ErrorCode::refused, "this site's engine is running already, as process {}", site.info.pid);
  }
  if (site.info.listen) {
    fmt::print(stderr, "Listening on {}\n", printable(*site.info.listen));
    if (const auto fingerprint = site.client->call(protocol::GetAddress{}).fingerprint) {
      fmt::print(stderr, "With TLS; the fingerprint is {}\n", *fingerprint);
    }
  }
  print(invocation.wantsJson()
            ? fmt::format("{{\"state\":\"ready\",\"engine\":{}}}\n", protocol::toJson(site.info))
            : "ready\n");
  awaitInterruption();
  return {};
}

}  // namespace

Command serveCommand() {
  return {"serve",
          "Run the site's engine until Ctrl+C or SIGTERM",
          {{"--listen ADDRESS", "Also serve HTTP on this host:port, in place of [api] listen"}},
          runServe,
          {"-s shop serve --listen 127.0.0.1:8640"}};
}

}  // namespace daybook::ctl
