#include "cli/report/report.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace cxxtract {
namespace {

using Json = nlohmann::ordered_json;

/// Leaves out empty text, an empty list, and false.
void addIfAny(Json& json, const char* key, const Json& value) {
  if (value != Json(value.type())) {
    json[key] = value;
  }
}

Json toJson(const ReportEntry& entry) {
  Json json{{"cpp", entry.cpp},
            {"name", entry.name},
            {"kind", wordFor(entry.kind)},
            {"file", entry.position.file},
            {"line", entry.position.line},
            {"status", entry.skip ? "skipped" : "bound"}};
  if (entry.skip) {
    json["reason"] = wordFor(entry.skip->reason);
    json["detail"] = entry.skip->detail;
  } else {
    if (!entry.java.empty()) {
      json["java"] = entry.java.front();
      addIfAny(json, "also", std::vector(entry.java.begin() + 1, entry.java.end()));
    }
    if (entry.via) {
      json["via"] = wordFor(*entry.via);
    }
    if (entry.isFunction() || !entry.isUsable()) json["usable"] = entry.isUsable();
    addIfAny(json, "detail", entry.whyUnusable);
    addIfAny(json, "lifetimes", entry.lifetimes);
    json["contracts"] = Json::array();
    for (const ReportedClaim& claim : entry.contracts) {
      json["contracts"].push_back({{"subject", claim.subject},
                                   {"claim", wordFor(claim.fate)},
                                   {"evidence", wordFor(claim.evidence)}});
    }
  }
  addIfAny(json, "platforms", entry.platforms);
  addIfAny(json, "symbol", entry.symbol);
  addIfAny(json, "templated", entry.isTemplated);
  addIfAny(json, "implicit", entry.isImplicit);
  return json;
}

[[noreturn]] void refuseDamaged(const std::string& fault) {
  throw UserError("report.json is damaged. Delete it and run cxxtract again. " + fault);
}

template <class Value>
Value valueOf(const Json& word) {
  const std::optional<Value> value = valueOfWord<Value>(word.get<std::string>());
  if (!value) {
    refuseDamaged("It has the unknown word " + word.dump() + ".");
  }
  return *value;
}

ReportEntry fromJson(const Json& json) {
  using Texts = std::vector<std::string>;
  ReportEntry entry{.cpp = json.at("cpp"),
                    .name = json.at("name"),
                    .kind = valueOf<ReportKind>(json.at("kind")),
                    .position = {json.at("file"), json.at("line")},
                    .isTemplated = json.value("templated", false),
                    .isImplicit = json.value("implicit", false),
                    .java = json.value("also", Texts()),
                    .symbol = json.value("symbol", ""),
                    .lifetimes = json.value("lifetimes", Texts()),
                    .platforms = json.value("platforms", Texts())};
  if (json.at("status") == "skipped") {
    entry.skip = Skip{valueOf<SkipReason>(json.at("reason")), json.at("detail")};
  } else {
    entry.whyUnusable = json.value("detail", "");
  }
  for (const Json& claim : json.value("contracts", Json::array())) {
    entry.contracts.push_back({claim.at("subject"), valueOf<Fate>(claim.at("claim")),
                               valueOf<Evidence>(claim.at("evidence"))});
  }
  if (json.contains("via")) {
    entry.via = valueOf<Via>(json.at("via"));
  }
  if (json.contains("java")) {
    entry.java.insert(entry.java.begin(), json.at("java").get<std::string>());
  }
  return entry;
}

/// An entry to a line suits grep and diff.
std::string printList(const std::vector<ReportEntry>& entries, bool ofNeighbours) {
  std::string text = "[";
  const char* separator = "\n  ";
  for (const ReportEntry& entry : entries) {
    if (entry.isNeighbour != ofNeighbours) continue;
    text += separator + toJson(entry).dump(-1, ' ', false, Json::error_handler_t::replace);
    separator = ",\n  ";
  }
  return text + "\n]";
}

}  // namespace

FunctionCounts countFunctions(const std::vector<ReportEntry>& entries) {
  FunctionCounts counts;
  for (const ReportEntry& entry : entries) {
    if (!entry.isFunction() || entry.isImplicit || entry.isNeighbour || entry.skip) continue;
    ++counts.bound;
    counts.usable += entry.isUsable() ? 1 : 0;
  }
  return counts;
}

std::string printReport(const std::vector<ReportEntry>& entries) {
  const FunctionCounts counts = countFunctions(entries);
  return fmt::format(R"({{"api_points": {}, "neighbours": {}, )"
                     R"("bound_functions": {}, "usable_functions": {}}})"
                     "\n",
                     printList(entries, false), printList(entries, true), counts.bound,
                     counts.usable);
}

std::vector<ReportEntry> parseReport(const std::string& text) {
  try {
    const Json report = Json::parse(text);
    std::vector<ReportEntry> entries;
    for (const Json& json : report.at("api_points")) {
      entries.push_back(fromJson(json));
    }
    for (const Json& json : report.value("neighbours", Json::array())) {
      entries.emplace_back(fromJson(json)).isNeighbour = true;
    }
    return entries;
  } catch (const Json::exception& error) {
    refuseDamaged(error.what());
  }
}

}  // namespace cxxtract
