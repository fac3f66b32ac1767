#include "demo/branches.h"

#include <condition_variable>

#include "demo/trade.h"
#include "engine/protocol/links.h"
#include "engine/protocol/transactions.h"
#include "engine/site/new_branch.h"
#include "engine/site/open_site.h"

namespace daybook::demo {
namespace {

using namespace std::chrono_literals;

struct BranchPlan {
  const char* id;
  const char* till_mark;
  // It is also the seed of its trade.
  int rounds_a_sale;
};
constexpr std::array branch_plans{BranchPlan{"market-street", "MS", 2},
                                  BranchPlan{"north-pier", "NP", 3},
                                  BranchPlan{"station-road", "SR", 4}};
constexpr std::string_view often_cut_off = "north-pier";
// A round takes about a second.
constexpr int rounds_a_cycle = 300;
constexpr int cut_off_from = 20;
constexpr int cut_off_until = 150;

struct Branch {
  BranchPlan plan;
  OpenSite site;
  Trade trade;
  bool has_catalogue = false;
};

// Its engine is a command's, which exchanges only when it is told to.
Branch openBranch(Client& head_office, const std::filesystem::path& folder,
                  const BranchPlan& plan) {
  const std::filesystem::path own = folder.parent_path() / plan.id;
  addBranch(head_office, folder, {.id = plan.id, .carrier = "folder", .address = "../packets"},
            false, own);
  Branch branch{plan, openSite({.folder = own, .resident = false, .may_create = true}, true),
                Trade(static_cast<unsigned>(plan.rounds_a_sale), plan.till_mark)};
  branch.site.client->call(protocol::Apply{});
  return branch;
}

void playRound(Branch& branch, int round) {
  Client& client = *branch.site.client;
  if (branch.has_catalogue && round % branch.plan.rounds_a_sale == 0) {
    client.call(protocol::Submit{.body = branch.trade.sale()});
  }
  const int phase = round % rounds_a_cycle;
  if (branch.plan.id != often_cut_off || phase < cut_off_from || phase >= cut_off_until) {
    // The accounts are one entry, and the items another.
    branch.has_catalogue = client.call(protocol::Poll{}).at(0).counts.applied >= 2;
  }
}

void keepBranches(const std::stop_token& stop, const std::filesystem::path& folder) {
  Client head_office(folder);
  std::vector<Branch> branches;
  branches.reserve(branch_plans.size());
  for (const BranchPlan& plan : branch_plans) {
    branches.push_back(openBranch(head_office, folder, plan));
  }
  std::mutex mutex;
  std::condition_variable_any closing;
  std::unique_lock lock(mutex);
  for (int round = 0; !stop.stop_requested(); ++round) {
    for (Branch& branch : branches) {
      playRound(branch, round);
    }
    closing.wait_for(lock, stop, 1s, [] { return false; });
  }
}

}  // namespace

Branches::Branches(const std::filesystem::path& head_office)
    : thread_([head_office](const std::stop_token& stop) {
        try {
          keepBranches(stop, head_office);
        } catch (const Error&) {
          // A visitor may change the definitions so that the branches cannot go on. Their links
          // then fall silent, which the console shows.
          return;
        }
      }) {}

}  // namespace daybook::demo
