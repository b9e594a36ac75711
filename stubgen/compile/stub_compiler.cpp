#include "stubgen/compile/stub_compiler.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "model/run/focus.h"
#include "stubgen/host/file_bytes.h"
#include "stubgen/host/parallel.h"

namespace cxxtract {
namespace {

size_t countStubs(const Pieces& pieces) {
  return std::ranges::count(pieces, Piece::Kind::Stub, &Piece::kind);
}

}  // namespace

void StubCompiler::expect(const Compilation& compilation) {
  expected_.reset();  // first, since it has the same files
  expected_ = std::make_unique<Frontend>(compilation, compilation.language, options_);
}

bool StubCompiler::compile(const Compilation& compilation, const StubSet& stubs, Facts& facts) {
  const PieceIndex index(stubs);
  std::vector<Shard> shards = planShards(compilation, stubs, index);
  dropFocus();
  size_t total = 0;
  for (const Shard& shard : shards) {
    total += countStubs(shard.pieces);
  }
  std::mutex counting;
  size_t done = 0;
  const auto advance = [&](size_t count) {
    const std::scoped_lock lock(counting);
    options_.progress(done += count, total);
  };
  inParallel(shards.size(), [&](size_t at) {
    Shard& shard = shards[at];
    compileShard(
        shard,
        {*frontends_.at(shard.language), symbols_, gccNames_, options_.debug, options_.defersCode},
        index, [&] { advance(0); });
    advance(countStubs(shard.pieces));
  });
  bool changed = false;
  for (Shard& shard : shards) {
    changed |= collect(shard, facts);
  }
  return changed;
}

std::vector<Shard> StubCompiler::planShards(const Compilation& compilation, const StubSet& stubs,
                                            const PieceIndex& index) {
  // A declaration is judged along with the new pieces that need it, if there are any.
  std::unordered_set<std::string> needed;
  std::map<Language, Pieces> fresh;
  for (auto piece = stubs.pieces.rbegin(); piece != stubs.pieces.rend(); ++piece) {
    if (seen_.insert(piece->name).second) {
      needed.insert(piece->needs.begin(), piece->needs.end());
      if (!needed.contains(piece->name)) {
        fresh[piece->language].push_back(&*piece);
      }
    }
  }
  std::vector<Shard> shards;
  for (const Language language : {Language::Cxx, Language::C}) {
    Pieces& pieces = fresh[language];
    std::ranges::reverse(pieces);
    std::vector<Shard> more = makeShards(pieces, language);
    if (language == compilation.language && !frontends_.contains(language)) {
      more.resize(std::max<size_t>(more.size(), 1), Shard{.language = language});
      more.front().isFirst = true;
    }
    if (!more.empty() && !frontends_.contains(language)) {
      std::unique_ptr<Frontend> frontend = frontendFor(compilation, language);
      frontend->complete(compilation, supportIncludes(index.withNeeds(pieces)));
      frontends_.emplace(language, std::move(frontend));
    }
    append(shards, more);
  }
  return shards;
}

std::unique_ptr<Frontend> StubCompiler::frontendFor(const Compilation& compilation,
                                                    Language language) {
  if (expected_ && !expected_->canComplete(compilation)) {
    expected_.reset();
  }
  return expected_ && language == compilation.language
             ? std::move(expected_)
             : std::make_unique<Frontend>(compilation, language, options_);
}

bool StubCompiler::collect(Shard& shard, Facts& facts) {
  const size_t known = facts.failures.size() + facts.stubs.size();
  facts.failures.merge(shard.failures);
  for (StubObject& object : shard.objects) {
    objects_.push_back(options_.workFolder / fmt::format("stubs{}.o", objects_.size()));
    if (object.deferred) {
      emitter_.add(std::move(*object.deferred), objects_.back());
    } else {
      writeFile(objects_.back(), object.bytes);
    }
    facts.stubs.merge(object.stubs);
    prospects_.merge(object.prospects);
    reader_.add(std::move(*object.code));
    definitions_.merge(object.definitions);
    sharedData_.merge(object.sharedData);
    droppedInitialisers_.merge(object.droppedInitialisers);
  }
  return facts.failures.size() + facts.stubs.size() != known;
}

const std::vector<std::filesystem::path>& StubCompiler::objects() const {
  emitter_.finish();
  return objects_;
}

std::set<std::string> StubCompiler::exports(const StubSet& stubs) const {
  std::set<std::string> names = sharedData_;
  for (const Piece& piece : stubs.pieces) {
    if (piece.kind == Piece::Kind::Stub) {
      names.insert(piece.name);
    }
  }
  return names;
}

}  // namespace cxxtract
