#include "cli/report/report.h"

#include "cli/report/explain.h"
#include "cli/report/summary.h"
#include "tests/unit/cli/scratch.h"

namespace cxxtract {
namespace {

const std::vector<ReportEntry> kReport = {
    {.cpp = "Node *db::Tree::root(const char *s = \"\\n\")",
     .name = "db::Tree::root",
     .kind = ReportKind::Method,
     .position = {"/db.h", 7},
     .java = {"db.Tree.root_(String)", "db.Tree.rootBytes(byte[])"},
     .via = Via::Stub,
     .symbol = "db_Tree_root",
     .lifetimes = {"The result is borrowed."}},
    {.cpp = "void db::gone()",
     .name = "db::gone",
     .kind = ReportKind::Function,
     .position = {"/db.h", 9},
     .skip = Skip{SkipReason::MissingSymbol, "Link it."}},
};

TEST(Report, SurvivesPrintingAndParsing) {
  EXPECT_EQ(explain(parseReport(printReport(kReport)), "*"), explain(kReport, "*"));
  EXPECT_THAT([] { parseReport("{}"); }, refusesWith("damaged"));
}

TEST(Explain, TellsTheFormsTheLinkAndTheGuesses) {
  const std::string expected = kReport[0].cpp + R"(
  Declared  /db.h:7
  Java      db.Tree.root_(String)
  Java      db.Tree.rootBytes(byte[])
  Linked    through the stub db_Tree_root
  Lifetime  The result is borrowed.
)";
  for (const char* name :
       {"db::Tree::root", "::db::Tree::root", "Tree::*", "root", "Tree.rootBytes"}) {
    EXPECT_EQ(explain(kReport, name), expected) << name;
  }
}

TEST(Explain, TellsWhySomethingIsSkipped) {
  EXPECT_THAT(explain(kReport, "gone"), testing::HasSubstr("Skipped   missing-symbol: Link it."));
  EXPECT_THAT([] { explain(kReport, "Tree::rot"); }, refusesWith("Did you mean 'Tree::root'?"));
}

TEST(Summary, CountsByReason) {
  EXPECT_EQ(summarize(kReport),
            "Bound 1 of 2 API points. Skipped:\n      1 missing-symbol\n"
            "Java can use 1 of the 1 bound functions.\n");
}

TEST(Requirements, FailForASkipAndForNoMatch) {
  EXPECT_NO_THROW(checkRequirements(kReport, {"db::Tree::*"}));
  EXPECT_THAT([] { checkRequirements(kReport, {"db::*"}); }, refusesWith("void db::gone()"));
  EXPECT_THAT([] { checkRequirements(kReport, {"db::gond"}); },
              refusesWith("Did you mean 'db::gone'?"));
}

}  // namespace
}  // namespace cxxtract
