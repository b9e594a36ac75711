// A guess must not refuse a valid call, nor end an object that lives on.

#include <gmock/gmock.h>

#include "tests/unit/contracts/claims.h"

namespace cxxtract {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

TEST(ValidCalls, ABareNumberIsNotAlwaysALength) {
  for (const char* text : {
           "const char* translate(const char* one, const char* plural, size_t n);",
           "struct Queue; void queue_push_nth(Queue* queue, void* data, int n);",
           "struct Debug { int line; }; const char* local(const Debug* ar, int n);",
       }) {
    EXPECT_THAT(claimsOf(text), Not(Contains(HasSubstr(" counts ")))) << text;
  }
  EXPECT_THAT(claimsOf("int compare(const char* s1, size_t n);"),
              Contains(HasSubstr("n counts s1")));
}

TEST(ValidCalls, TheseDestroyNothing) {
  for (const char* text : {
           "struct Conn; void free_result(Conn* conn);",
           "struct Conn; void conn_result_free(Conn* conn);",
           "struct Node; void destroyChildren(Node* node);",
           "struct Node; void destroyNodes(Node* node);",
           "struct Font; Font* font_reference(Font* font); void font_destroy(Font* font);",
           "struct Event { int type; }; void event_delete(Event* event);",
           "struct File; int file_free(File* file);",
           "struct Node; void node_destroy_later(Node* node);",
           "struct List; struct Item; void list_delete_item(List* list, Item* item);",
           "struct Tree; struct Heap; void tree_destroy(Tree* tree, Heap* heap);",
           "struct T { int x; }; struct Allocator { T* allocate(); void destroy(T* p); };",
           "struct Body; struct Listener { void onDestroyBody(Body* body); };",
       }) {
    EXPECT_THAT(claimsOf(text), Not(Contains(HasSubstr(" destroyed ")))) << text;
  }
}

TEST(ValidCalls, WithAContextItIsTheObjectThatEnds) {
  for (const char* text : {
           "struct Context; struct Geometry; void Geom_destroy_r(Context* context, Geometry* it);",
           "struct Pool; struct Cell { int x; }; Cell* pool_alloc(Pool*); void pool_free(Pool* "
           "pool, Cell* it);",
       }) {
    EXPECT_THAT(claimsOf(text), testing::ElementsAre(HasSubstr("it destroyed"))) << text;
  }
}

TEST(ValidCalls, CodeThatOnlyReadsDestroysNothing) {
  const CodeFacts reads{.operands = {{}}};
  EXPECT_THAT(claimsOf("struct Tree; void tree_free(Tree* tree);", {.code = &reads}),
              testing::IsEmpty());
}

}  // namespace
}  // namespace cxxtract
