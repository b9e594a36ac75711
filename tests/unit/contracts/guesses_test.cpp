// Each named guess, with declarations for which it fires and some like them for which it does not.

#include <gmock/gmock.h>

#include "contracts/words/guess.h"
#include "model/text.h"
#include "tests/unit/contracts/claims.h"

namespace cxxtract {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::Not;

struct Case {
  std::string guess;
  std::string claim;
  std::string fires;
  /// The edit that makes it hold back.
  std::string from;
  std::string to;
  const CodeFacts* code = nullptr;
};

void PrintTo(const Case& one, std::ostream* out) { *out << one.fires; }

const std::string kTypes = "struct Handle; struct Item { ~Item(); private: int value; };";

const CodeFacts kSeeks{.operands = {{}, {.soughtIn = {0}}}};
const CodeFacts kJoins{.operands = {{}}, .resultHolders = {0}};
const CodeFacts kLoses{.operands = {{}, {.pointer = {.isOutOfSight = true}}}};
const CodeFacts kStores{.operands = {{}, {.pointer = {.holders = {0}}}}};

const std::vector<Case> kCases{
    {"put-in-smart-pointer", "item adopted",
     "template struct RefPtr { ~RefPtr(); Item* operator->(); RefPtr(Item* item); };", "RefPtr",
     "WeakPtr"},

    {"destroys-handle", "handle destroyed", "void lib_handle_destroy(Handle* handle);", "destroy",
     "destroy_cache"},
    {"returns-to-maker", "item destroyed",
     "struct Pool { Item* create(); void destroy(Item* item); };", "create", "first"},

    {"joins-parent", "parent keeps the result", "struct A { A(Item* parent); };", "parent",
     "watched", &kJoins},
    {"coroutine", "text kept by result",
     "struct Task { ~Task(); coroutine_handle<int> handle; }; Task run(const string& text);",
     "coroutine_handle", "vector"},
    {"beside-completion", "data kept by handle",
     "void send(Handle* handle, const char* data, Callback onDone);", "onDone", "filter"},
    {"declared-field", "item kept by this", "struct A { Item* held; void add(Item* item); };",
     "add", "remove"},
    {"points-inside", "item kept by result",
     "struct View { const char* at; View(const Item& item); };", "const char*", "int"},
    {"constructor", "item kept by result", "struct A { void* impl; A(Item& item); };", "void*",
     "int"},
    {"opaque-result", "item kept by result",
     "struct A { ~A(); void* impl; }; A derive(Item& item);", "void*", "int"},
    {"polymorphic-object", "sink kept by this",
     "struct Sink { virtual ~Sink(); }; struct A { void* impl; void run(Sink* sink); };",
     "virtual ", ""},
    {"callback", "done kept by handle", "void start(Handle* handle, Callback done);", "start",
     "find"},
    {"pointer-field", "item kept by this", "struct A { Item* item; };", "Item*", "Item"},
    {"only-text-field", "text kept by this",
     "struct A { const char* at; void scan(const char* text); };", "at;", "at; const char* end;"},
    {"comes-back", "text kept by result", "string& appendTo(string& text);", "string& a", "int a"},
    {"factory-made", "item kept by this",
     "Item* makeItem(); struct A { int size; void submit(Item* item); };", "makeItem", "firstItem",
     &kLoses},
    {"stored-object", "item kept by handle", "void list_add(Handle* handle, Item* item);", "add",
     "count"},
    {"stored-data", "name kept by handle", "void set_name(Handle* handle, const char* name);",
     "set", "print"},
    {"stored-by-library", "item kept by library", "void register_item(Item* item);", "register",
     "reset"},
    {"user-data", "data kept by handle", "void add_tag(Handle* handle, void* data);", "void* data",
     "const void* data, size_t size"},
    {"span-setter", "values kept by this",
     "struct A { span<int> held; void setValues(span<int> values); };", "set", "add"},
    {"opened-text", "tag kept by this", "struct A { const char* at; void open(const char* tag); };",
     "const char* at", "int at"},
    {"view-by-name", "this kept by result", "struct A { ~A(); char* at; A viewOfPart() const; };",
     "view", "copy"},
    {"no-copy", "text kept by handle", "void bind_no_copy(Handle* handle, const char* text);",
     "no_", ""},
    {"opened-buffer", "data kept by result", "Handle* source_buffer(const void* data, size_t len);",
     "source", "copy"},
    {"used-in-memory", "data kept by result", "Handle* open_memory(const void* data, size_t len);",
     "open", "parse"},

    {"only-field", "item replaced", "struct A { Item* held; void use(Item* item); };", "held;",
     "held; Item* other;"},
    {"one-in-place", "data replaced",
     "int open_memory(Handle* handle, const void* data, size_t len);", "handle,",
     "handle, int slot,"},
    {"setter", "item replaced", "void set_item(Handle* handle, Item* item);", "handle,",
     "handle, const char* key,"},
    {"indexed-setter", "text replaced for each index",
     "void bind_text(Handle* handle, int index, const char* text);", "int index", "float index"},

    {"latest-input", "text replaced", "void parse(Handle* handle, const char* text);", "parse",
     "remember", &kStores},

    {"has-opposite", "item until removeItem",
     "struct A { void* impl; void removeItem(Item* item); void addItem(Item* item); };",
     "removeItem(", "removeItem(int key, "},
    {"seeks-and-removes", "item released", "struct A { void removeItem(Item* item); };", "remove",
     "has", &kSeeks},

    {"chained-call", "this may be the result", "struct A { A& retries(int count); };", "A&",
     "Item&"},

    {"receiver-lends", "this lends to result", "struct A { Item* first(); };", "Item*", "Item"},
    {"leads-to-result", "list lends to result",
     "struct List { Item* head; }; Item* first(List* list);", "Item* head", "int head"},
    {"filled-with-pointers", "this lends to found", "struct A { void all(vector<Item*>& found); };",
     "Item*", "Item"},

    {"owner-passes-on", "item shares with this", "struct A { void take(unique_ptr<Item> item); };",
     "unique_ptr", "vector"},
    {"moved-to-peer", "this shares with other", "struct A { void* impl; void swap(A& other); };",
     "A&", "const A&"},
    {"made-from", "options shares with result",
     "struct Options { Item* item; }; Handle* open(const Options& options);", "Item*", "int"},
    {"copied-into-subject", "options shares with this",
     "struct Options { Item* item; }; struct A { Options held; void put(const Options& options); "
     "};",
     "put", "remove"},

    {"referred-number", "limit outlives", "struct A { const int& held; A(const int& limit); };",
     "const int& held", "int held"},
    {"referred-string", "text outlives", "struct A { const char* at; A(const string& text); };",
     "const char*", "string"},
    {"referred-string-class", "text outlives",
     "struct MyString { ~MyString(); MyString(const char*); }; char* at(const MyString& text);",
     "char* at", "int at"},

    {"count-names-pointer", "vertexCount counts vertices",
     "void draw(float* vertices, bool fill, int vertexCount);", "vertexCount", "lineCount"},
    {"count-beside-pointer", "n counts values", "void sum(float* values, int n);", "int n",
     "int pageSize"},
    {"count-before-pointer", "argc counts argv", "void run(bool loud, int argc, char** argv);",
     "argc", "level"},
    {"count-of-samples", "frames counts data", "void play(float* data, int frames);", "data",
     "gain"},
    {"count-of-structs", "count counts points",
     "struct Point { int x; }; void move(Point* points, int count);", "points", "point"},
    {"length-of-text", "size counts text", "void show(const char* text, int size);", "text",
     "font"},
    {"size-in-and-out", "size counts buffer", "void read(char* buffer, int* size);", "char*",
     "float*"},
    {"shared-count", "n counts b a", "void add(float* a, float* b, int n);", "float* a",
     "float* result"},
    {"size-times-count", "size*count counts data", "void read(void* data, size_t size, int count);",
     "count", "flags"},
    {"range", "end ends a range", "void parse(const char* begin, const char* end);", "end",
     "endTag"},

    {"two-texts", "may be no range",
     "struct A { string name; A(const char* first, const char* last); };", "string name",
     "const char* at"},

    {"out-length", "result has length length", "const char* text(int index, size_t* length);",
     "int index", "char* copy"},
    {"out-size", "result has length size", "void* encode(int shape, size_t* size);", "int shape",
     "char* buffer"},
    {"trailing-array", "result has length count()", "struct A { int count; int values[]; };",
     "count", "flags"},
    {"text-contents", "result has length size()",
     "struct A { int size() const; const char* data() const; };", "data", "name"},
    {"contents", "result has length size()", "struct A { int size() const; void* data(); };",
     "int size", "int shape() const; int size"},
    {"counted-field", "result has length numVertices()",
     "struct A { int numVertices; float* vertices; };", "numVertices", "numFaces"},
    {"plural-field", "points is an array", "struct Point { int x; }; struct A { Point* points; };",
     "points", "focus"},
    {"size-bounds-index", "raw below size()",
     "struct A { int size() const; int operator[](int raw); };", "operator[]", "lookup"},
    {"capacity-bounds-index", "raw below capacity()",
     "struct A { int capacity() const; void setSize(int); int at(int raw); };", "setSize", "grow"},

    {"option-setter", "... replaced for each option",
     "void lib_setopt(Handle* handle, int option, ...);", "setopt", "getinfo"},
    {"callable-reference", "visit lent for the call",
     "struct FunctionRef { void* target; }; struct A { int count; void each(FunctionRef visit); };",
     "int count", "FunctionRef held"},
    {"terminated-length", "a length may be negative", "const long LIB_ZERO_TERMINATED = -1;",
     "ZERO_TERMINATED", "UNSET"},

    {"null-by-default", "item may be null", "void show(Item* item = nullptr);", "nullptr", "first"},
};

class GuessTest : public testing::TestWithParam<Case> {};

TEST_P(GuessTest, Fires) {
  const Case& one = GetParam();
  EXPECT_THAT(claimsOf(kTypes + one.fires, {.code = one.code}),
              Contains(one.claim + " [" + one.guess + ']'));
}

TEST_P(GuessTest, HoldsBack) {
  const Case& one = GetParam();
  EXPECT_THAT(claimsOf(kTypes + replaced(one.fires, one.from, one.to), {.code = one.code}),
              Not(Contains(EndsWith('[' + one.guess + ']'))));
}

INSTANTIATE_TEST_SUITE_P(, GuessTest, testing::ValuesIn(kCases),
                         [](const auto& one) { return replaced(one.param.guess, "-", "_"); });

TEST(Guesses, EachHasBothTests) {
  for (const NamedGuess& guess : kGuesses) {
    EXPECT_EQ(std::ranges::count(kCases, guess.name, &Case::guess), 1) << guess.name;
  }
}

}  // namespace
}  // namespace cxxtract
