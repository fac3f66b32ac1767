#include "views/register/transaction_search.h"

#include "engine/protocol/enquiries.h"
#include "engine/protocol/transactions.h"
#include "models/strings.h"
#include "models/words.h"

namespace daybook::console {
namespace {

template <class Transaction>
std::vector<Finding> findingsOf(Shell& shell, const std::vector<Transaction>& matches) {
  std::vector<Finding> findings;
  findings.reserve(matches.size());
  for (const Transaction& match : matches) {
    Cell state = Words::state(match.state);
    // Tills in different branches may well print the same receipt number.
    if (match.origin != shell.site().info().id) {
      state.text = Shell::tr("%1 · from %2").arg(state.text, toQt(match.origin));
    }
    findings.push_back({Icon::receipt, Words::name(match.type, match.key), state,
                        shell.site().format().money(match.amount),
                        [&shell, place = placeOfTransaction(match.type, match.key, match.origin)] {
                          shell.go(place);
                        }});
  }
  return findings;
}

Finding failedFinding(const Error& error) {
  return {Icon::receipt,
          Shell::tr("Transactions were not searched"),
          {messageOf(error), Tone::danger, alarmIcon(Tone::danger)}};
}

// Reads on until it has a few. Those whose key starts with the text are the other search's.
std::vector<protocol::Match> matchesByValue(Client& client, const std::string& text,
                                            const std::stop_token& stop) {
  const auto enough_at = std::chrono::steady_clock::now() + std::chrono::milliseconds(300);
  protocol::SearchTransactions request{text};
  std::vector<protocol::Match> found;
  do {
    const protocol::Matches page = client.call(request);
    std::ranges::copy_if(
        page.matches, std::back_inserter(found),
        [&](const protocol::Match& match) { return !match.key.starts_with(text); });
    request.after = page.next;
    if (!page.matches.empty() && std::chrono::steady_clock::now() > enough_at) {
      break;
    }
  } while (request.after && std::ssize(found) < request.limit && !stop.stop_requested() &&
           (found.empty() || std::chrono::steady_clock::now() < enough_at));
  return found;
}

Search valueSearch(Shell& shell) {
  return [&shell, superseded = std::make_shared<std::stop_source>()](const QString& typed,
                                                                     const auto& found) {
    std::exchange(*superseded, {}).request_stop();
    if (typed.size() < 3) {
      return;
    }
    shell.site().use(
        &shell,
        [text = typed.toStdString(), stop = superseded->get_token()](Client& client) {
          return matchesByValue(client, text, stop);
        },
        [&shell, found](const std::vector<protocol::Match>& matches) {
          found(findingsOf(shell, matches));
        },
        [found](const Error& error) { found({failedFinding(error)}); });
  };
}

Search keySearch(Shell& shell) {
  return [&shell](const QString& typed, const auto& found) {
    shell.site().call(
        &shell, protocol::FindTransactions{typed.toStdString()},
        [&shell, found](const auto& matches) { found(findingsOf(shell, matches)); },
        [found](const Error& error) { found({failedFinding(error)}); });
  };
}

}  // namespace

void addTransactionSearches(Shell& shell) {
  shell.addSearch(keySearch(shell));
  shell.addSearch(valueSearch(shell));
}

}  // namespace daybook::console
