#include "contracts/lengths/bounds.h"

#include <algorithm>

#include "contracts/words/guess.h"
#include "contracts/words/length_words.h"
#include "model/text.h"
#include "model/type_queries.h"

namespace cxxtract {
namespace {

using Words = std::vector<std::string>;

Claim<Extent> countedBy(const std::string& member, Guess guess) {
  return guessIf(!member.empty(), guess).claims(Extent{Extent::OfMember{member}});
}

/// The first of these that Java can call to count; or empty.
template <class Names>
std::string counterAmong(const BoundClass& owner, const Hierarchy& hierarchy, const Names& names) {
  for (const std::string_view name : names) {
    if (!owner.hasCounter(std::string(name))) continue;
    // Java would call a derived class's, which may count something else.
    const auto hidesIt = [&](const Record* derived) {
      return derived != owner.record && std::ranges::any_of(derived->functions, [&](auto* method) {
               return method->name == name && !method->isVirtual && !method->isInherited;
             });
    };
    const bool isHidden = std::ranges::any_of(hierarchy.descendants(*owner.record), hidesIt);
    return isHidden ? "" : std::string(name);
  }
  return "";
}

/// Whether a program writes first and states the size afterwards.
bool isSizedLater(const BoundClass& owner) {
  return std::ranges::any_of(owner.methodNames(), [](const std::string& name) {
    return isOneOf(name, words::kCommits) ||
           (hasWord(name, words::kSetsSizeVerbs) && hasWord(name, words::kSetsSizeNouns));
  });
}

/// A tensor's size() is in elements, whatever its data() points at.
bool countsBytes(const BoundClass& owner) {
  return std::ranges::none_of(owner.methodNames(), [](const std::string& name) {
    return hasWord(name, words::kOfTensors);
  });
}

/// `mNumVertices` and `vertex_count` count `mVertices`, and a bare `size` counts `data`.
bool counts(const Field& count, const Field& pointer) {
  const Words all = wordsWithout(count.name, words::kMemberPrefixes);
  const Words subject = wordsWithout(count.name, words::kCountFields);
  if (!count.type->is(Type::Kind::Integer) || subject.size() == all.size()) return false;
  const Words named = wordsWithout(pointer.name, words::kPointerPrefixes);
  if (subject.empty()) {
    const auto isPointer = [](const Field* field) { return field->type->is(Type::Kind::Pointer); };
    return std::ranges::count_if(pointer.parent->fields, isPointer) == 1 && !named.empty() &&
           (named.back().ends_with('s') || isOneOf(named.back(), words::kData));
  }
  // `itemSize` is that of one of the `items`.
  if (hasWord(count.name, words::kSizes)) return subject == named;
  return std::ranges::equal(subject, named, haveOneStem);
}

Words countsOf(const Field& pointer) {
  Words names;
  for (const Field* field : pointer.parent->fields) {
    if (field->access == Access::Public && counts(*field, pointer)) names.push_back(field->name);
  }
  return names;
}

/// As `data()` and `getBuffer()` do.
bool givesContents(const Signature& signature) {
  const Words said = wordsWithout(signature.name, words::kContentsFillers);
  return signature.receiver != nullptr && signature.parameters.empty() && said.size() == 1 &&
         isOneOf(said[0], words::kContents);
}

bool isPlural(const std::string& name) {
  return name.ends_with('s') &&
         std::ranges::none_of(words::kSingularEndings,
                              [&](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace

std::string sizeMemberOf(const Record& record, WordList names) {
  for (const std::string_view name : names) {
    for (const Record* owner : Hierarchy::ancestors(record)) {
      const auto fits = [&](const Declaration* member, const Type* type) {
        return lowerCase(member->name) == lowerCase(name) && member->access == Access::Public &&
               !member->skip && type->is(Type::Kind::Integer);
      };
      for (const Function* method : owner->functions) {
        if (method->parameters.empty() && fits(method, method->result)) return method->name;
      }
      for (const Field* field : owner->fields) {
        if (fits(field, field->type)) return field->name;
      }
    }
  }
  return "";
}

Claim<Extent> declaredLengthOf(const Signature& signature) {
  if (signature.receiver == nullptr || !signature.parameters.empty()) return {};
  const Record* owner = signature.receiver->inner->record;
  const Type& result = *signature.result;
  if (result.is(Type::Kind::Array) && result.length.value_or(0) == 0) {
    return countedBy(sizeMemberOf(*owner, words::kTrailingArrayCounts), "trailing-array");
  }
  const bool isText = result.is(Type::Kind::Pointer) && textCharacterOf(result) != nullptr;
  if (!isText || !givesContents(signature)) return {};
  // The size of a buffer is as a rule its capacity.
  const bool isBuffer = hasWord(signature.name, words::kWholeBuffers);
  return countedBy(sizeMemberOf(*owner, isBuffer ? words::kTextBufferSizes : words::kTextSizes),
                   "text-contents");
}

Claim<Extent> bufferLengthOf(const Signature& signature, const BoundClass& owner,
                             const Hierarchy& hierarchy) {
  if (!signature.result->is(Type::Kind::Pointer)) return {};
  if (const Field* field = signature.arrayField) {
    return countedBy(counterAmong(owner, hierarchy, countsOf(*field)), "counted-field");
  }
  const Type& element = *signature.result->inner;
  if (givesContents(signature) &&
      (isScalar(element) || (element.is(Type::Kind::Void) && countsBytes(owner)))) {
    return countedBy(counterAmong(owner, hierarchy, words::kSizeMethods), "contents");
  }
  return {};
}

Claim<Extent> indexBoundOf(const Signature& signature, const Parameter& parameter,
                           const BoundClass& owner, const Hierarchy& hierarchy) {
  if (!parameter.isRawIndex || !isScalar(*parameter.type)) return {};
  if (parameter.indexLimit) return {{*parameter.indexLimit}, Evidence::Source};
  if (signature.function == nullptr || !signature.function->isSubscript()) return {};
  const std::string capacity =
      isSizedLater(owner) ? counterAmong(owner, hierarchy, words::kCapacityMethods) : "";
  if (!capacity.empty()) return countedBy(capacity, "capacity-bounds-index");
  return countedBy(counterAmong(owner, hierarchy, words::kSizeMethods), "size-bounds-index");
}

Claim<bool> pointsAtMany(const Field& field) {
  if (!field.type->is(Type::Kind::Pointer) || textCharacterOf(*field.type) != nullptr) return {};
  const Type& element = *field.type->inner;
  const bool isObject = element.is(Type::Kind::Record);
  if (element.is(Type::Kind::Void) || element.is(Type::Kind::Function)) return {};
  if (isObject && (!element.record->isComplete || element.record->isPolymorphic ||
                   element.record->origin == Origin::Standard || element.record->smartPointer)) {
    return {};
  }
  const bool isOfStructs = isObject && isPlain(*element.record);
  return guessIf(!countsOf(field).empty(), "counted-field")
      .orElse(guessIf(isOfStructs && isPlural(field.name), "plural-field"))
      .claims(true);
}

}  // namespace cxxtract
