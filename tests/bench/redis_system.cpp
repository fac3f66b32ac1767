// Redis Streams in front of SQLite: XADD to accept; XREADGROUP, post, then XACK and XTRIM.
#include <fmt/core.h>
#include <hiredis/hiredis.h>

#include "tests/bench/ledger.h"
#include "tests/bench/loopback.h"
#include "tests/bench/process.h"
#include "tests/bench/system.h"

namespace daybook::bench {
namespace {

using RedisReply = std::unique_ptr<redisReply, decltype(&freeReplyObject)>;
using RedisWords = std::vector<std::string_view>;

std::string_view textOf(const redisReply* reply) {
  return {reply->str, reply->len};
}

// The smallest stream id above this one.
std::string streamIdAfter(std::string_view id) {
  const std::size_t sequence = id.find('-') + 1;
  return fmt::format("{}{}", id.substr(0, sequence),
                     std::stoull(std::string(id.substr(sequence))) + 1);
}

class RedisConnection : public Sender {
 public:
  explicit RedisConnection(Port port) : context_(redisConnect(loopback_host, port), redisFree) {
    require(context_ && context_->err == 0, "cannot connect to Redis");
  }

  // Only buffers the command: flush() or receive() sends it.
  void append(const RedisWords& words) {
    starts_.clear();
    sizes_.clear();
    for (const std::string_view word : words) {
      starts_.push_back(word.data());
      sizes_.push_back(word.size());
    }
    redisAppendCommandArgv(context_.get(), static_cast<int>(words.size()), starts_.data(),
                           sizes_.data());
  }

  void flush() {
    for (int done = 0; done == 0;) {
      require(redisBufferWrite(context_.get(), &done) == REDIS_OK, "cannot write to Redis");
    }
  }

  RedisReply receive() {
    void* raw = nullptr;
    require(redisGetReply(context_.get(), &raw) == REDIS_OK, "cannot read from Redis");
    RedisReply reply(static_cast<redisReply*>(raw), freeReplyObject);
    if (reply->type == REDIS_REPLY_ERROR) {
      abandon(textOf(reply.get()));
    }
    return reply;
  }

  RedisReply call(const RedisWords& words) {
    append(words);
    return receive();
  }

  void submit(std::span<const std::string> sales) override {
    for (const std::string& json : sales) {
      append({"XADD", "sales", "*", "j", json});
    }
    for (std::size_t answered = 0; answered < sales.size(); ++answered) {
      receive();
    }
  }

 private:
  std::unique_ptr<redisContext, decltype(&redisFree)> context_;
  std::vector<const char*> starts_;
  std::vector<std::size_t> sizes_;
};

class RedisPipeline : public Pipeline {
 public:
  RedisPipeline(Port port, const std::filesystem::path& ledger, OnPosted on_posted)
      : port_(port), redis_(port), ledger_(ledger), on_posted_(std::move(on_posted)) {
    redis_.call({"DEL", "sales"});
    redis_.call({"XGROUP", "CREATE", "sales", "posting", "0", "MKSTREAM"});
  }

  std::unique_ptr<Sender> connect() override { return std::make_unique<RedisConnection>(port_); }

  // Under light load the next read travels with the last batch's removal, so that they share one
  // sync. With a backlog it goes ahead of the posting, so that Redis and SQLite work at once.
  std::size_t consume() override {
    if (!read_sent_) {
      sendRead();
    }
    RedisReply reply = redis_.receive();
    while (reply->type == REDIS_REPLY_INTEGER) {  // answers to earlier removals
      reply = redis_.receive();
    }
    read_sent_ = false;
    if (reply->type != REDIS_REPLY_ARRAY) {
      return 0;
    }
    const redisReply* stream = reply->element[0]->element[1];
    const std::span entries(stream->element, stream->elements);
    if (entries.size() >= bulk_size) {
      sendRead();
    }

    RedisWords acknowledgement{"XACK", "sales", "posting"};
    ledger_.begin();
    for (const redisReply* entry : entries) {
      ledger_.post(scanSale(textOf(entry->element[1]->element[1])));
      acknowledgement.push_back(textOf(entry->element[0]));
    }
    ledger_.commit();
    on_posted_(entries.size());
    redis_.append(acknowledgement);
    redis_.append({"XTRIM", "sales", "MINID", streamIdAfter(acknowledgement.back())});
    return entries.size();
  }

  Totals totals() override {
    // Its answer marks the end of those still outstanding.
    redis_.append({"PING"});
    while (redis_.receive()->type != REDIS_REPLY_STATUS) {
    }
    require(redis_.call({"XLEN", "sales"})->integer == 0, "the stream is not empty");
    return ledger_.totals();
  }

 private:
  void sendRead() {
    redis_.append({"XREADGROUP", "GROUP", "posting", "one", "COUNT", "10000", "BLOCK", "20",
                   "STREAMS", "sales", ">"});
    redis_.flush();
    read_sent_ = true;
  }

  Port port_;
  RedisConnection redis_;
  Ledger ledger_;
  OnPosted on_posted_;
  bool read_sent_ = false;
};

class RedisSystem : public System {
 public:
  explicit RedisSystem(const std::filesystem::path& folder)
      : ledger_(folder / "ledger.db"),
        server_({.words = {"redis-server", "--bind", loopback_host, "--port", std::to_string(port_),
                           "--save", "", "--appendonly", "yes", "--appendfsync", "always",
                           "--auto-aof-rewrite-percentage", "0"},
                 .folder = folder}) {
    server_.awaitOutput("Ready to accept connections");
  }

  Tuning tuning() const override { return {.gathering = std::chrono::milliseconds(30)}; }

  std::unique_ptr<Pipeline> open(const Shape& /*shape*/, OnPosted on_posted) override {
    return std::make_unique<RedisPipeline>(port_, ledger_, std::move(on_posted));
  }

 private:
  Port port_ = freePort();
  std::filesystem::path ledger_;
  Process server_;
};

}  // namespace

std::unique_ptr<System> startRedis(const std::filesystem::path& folder) {
  return std::make_unique<RedisSystem>(folder);
}

}  // namespace daybook::bench
