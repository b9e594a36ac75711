#include "stubgen/compile/shard.h"

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include <algorithm>

namespace cxxtract {
namespace {

// Each shard repeats the instantiations that it shares with others, and holds its AST in memory.
constexpr size_t kPreferredShards = 8;
constexpr size_t kSmallestShard = 250;
constexpr size_t kLargestShard = 1000;
constexpr size_t kLargestShardOfTemplates = 3000;

// When errors keep hiding others, smaller batches make each further attempt cheaper.
constexpr int kAttemptsBeforeSplitting = 5;

Skip doesNotCompile(const std::string& error) {
  return {SkipReason::DoesNotCompile,
          fmt::format("Its stub does not compile with these headers and flags: {}. If it "
                      "needs another header or a flag, add that to the command.",
                      error)};
}

Skip missingSymbol(const std::string& symbol) {
  return {
      SkipReason::MissingSymbol,
      fmt::format("It needs `{}`, which nothing that is linked defines. Add the library or file "
                  "that defines it, with -l or --source.",
                  llvm::demangle(symbol))};
}

/// The templates of one header share most of their code, which each shard would instantiate,
/// optimise and emit again. So a shard should hold them all, and smaller ones would only wait for
/// it.
size_t mostShardsFor(const Pieces& pieces) {
  std::map<std::string_view, size_t> byHeader;
  size_t largest = 1;
  for (const Piece* piece : pieces) {
    if (piece->comment.find('<') != std::string::npos) {
      largest = std::max(largest, ++byHeader[piece->position.file]);
    }
  }
  return std::max(pieces.size() / (largest + (largest / 2)),
                  (pieces.size() + kLargestShardOfTemplates - 1) / kLargestShardOfTemplates);
}

class ShardCompiler {
 public:
  ShardCompiler(Shard& shard, const Toolchain& toolchain, const PieceIndex& index,
                const std::function<void()>& onAttempt)
      : shard_(shard), toolchain_(toolchain), index_(index), onAttempt_(onAttempt) {}

  void compile(Pieces pieces) {
    for (int attempt = 1;; ++attempt) {
      dropFailures(pieces);
      const bool isFirst = shard_.isFirst && shard_.objects.empty();
      if (pieces.empty() && !isFirst) {
        return;
      }
      onAttempt_();
      CompileErrors errors;
      if (auto object = buildObject(toolchain_, index_.withNeeds(pieces), isFirst, errors)) {
        fail(errors);
        accept(std::move(*object), pieces);
        return;
      }
      if (pieces.empty()) {
        throw UserError("the headers do not compile: " + errors.first);
      }
      if (errors.blamed.empty() && pieces.size() == 1) {
        errors.blamed.emplace(pieces.front()->name, errors.first);
      }
      fail(errors);
      if (pieces.size() > 1 && (errors.blamed.empty() || attempt >= kAttemptsBeforeSplitting)) {
        const auto middle = pieces.begin() + std::ssize(pieces) / 2;
        compile({pieces.begin(), middle});
        compile({middle, pieces.end()});
        return;
      }
    }
  }

 private:
  void fail(const CompileErrors& errors) {
    for (const auto& [name, error] : errors.blamed) {
      shard_.failures.emplace(name, doesNotCompile(error));
    }
  }

  /// Also fails the pieces that need a failed one, for the same reason.
  void dropFailures(Pieces& pieces) {
    for (const Piece* piece : index_.withNeeds(pieces)) {
      for (const std::string& name : piece->needs) {
        if (const auto failure = shard_.failures.find(name); failure != shard_.failures.end()) {
          shard_.failures.emplace(piece->name, failure->second);
        }
      }
    }
    std::erase_if(pieces,
                  [&](const Piece* piece) { return shard_.failures.contains(piece->name); });
  }

  void accept(StubObject object, const Pieces& pieces) {
    for (const Piece* piece : pieces) {
      const auto needs = object.unlinkable.find(piece->name);
      if (needs != object.unlinkable.end()) {
        shard_.failures.emplace(piece->name, missingSymbol(needs->second));
      }
    }
    shard_.objects.push_back(std::move(object));
  }

  Shard& shard_;
  const Toolchain& toolchain_;
  const PieceIndex& index_;
  const std::function<void()>& onAttempt_;
};

}  // namespace

std::vector<Shard> makeShards(const Pieces& pieces, Language language) {
  const size_t limit =
      std::clamp(pieces.size() / kPreferredShards + 1, kSmallestShard, kLargestShard);
  size_t count = std::min((pieces.size() + limit - 1) / limit, mostShardsFor(pieces));
  count += count > 1 ? count % 2 : 0;  // cores come in even numbers
  std::vector<Shard> shards(count, Shard{.language = language});
  for (size_t at = 0; at < pieces.size(); ++at) {
    shards[at * count / pieces.size()].pieces.push_back(pieces[at]);
  }
  return shards;
}

void compileShard(Shard& shard, const Toolchain& toolchain, const PieceIndex& index,
                  const std::function<void()>& onAttempt) {
  ShardCompiler(shard, toolchain, index, onAttempt).compile(shard.pieces);
}

}  // namespace cxxtract
