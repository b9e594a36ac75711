// The name of each function says what the reader is to find of `item`, or of the result.
#include <algorithm>
#include <atomic>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <list>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

using Word = long long;

struct Item {
  Word weight;
  const char* name;
};

struct Listener {
  virtual void hear(Item*) {}
};

struct Box {
  Item* item;
  Item* other;
  Box* next;
  Word sum;
  const char* name;
  std::atomic<Item*> shared;
  Item* slots[8];
  std::string text;
  std::vector<Item*> items;
  std::list<Item*> list;
  std::map<Word, Item*> map;
  Listener* listener;
  void (*callback)(Item*);
};

struct Pair {
  Word number;
  Item* item;
};

struct Large {
  Word numbers[3];
  Item* item;
};

struct Floats {
  double x, y, z;
};

// In the library that this one needs.
extern "C" void neededKeeps(void* box, void* item);
extern "C" void send(void* box, void* item);
extern "C" Word neededReads(void* item);
extern "C" void neededThrows(Word n);
extern "C" Item* neededItem;
extern "C" void nowhereDefined(void*);

#define CASE extern "C" __attribute__((noinline))
#define HELPER static __attribute__((noinline))
#define OPERANDS [[maybe_unused]] Box *box, [[maybe_unused]] Item *item, [[maybe_unused]] Word n

Item* theItem;
void* (*allocateHook)(size_t) = malloc;

CASE void keep(Box* box, Item* item) { box->item = item; }
CASE void keepIf(Box* box, Item* item, bool keeps) {
  if (keeps) {
    keep(box, item);
  } else {
    box->sum = neededReads(item);
  }
}
CASE void keepSeventh(Box* box, Word, Word, Word, Word, Word, Item* item) { box->item = item; }
CASE void keepAfterFloats(double, Box* box, float, Item* item) { box->item = item; }
CASE void keepPair(Box* box, Pair pair) { box->item = pair.item; }
CASE void keepLarge(Box* box, Large large) { box->item = large.item; }
CASE void keepVariadic(Box* box, int skipped, ...) {
  va_list list;
  va_start(list, skipped);
  for (int at = 0; at < skipped; ++at) va_arg(list, Word);
  box->item = va_arg(list, Item*);
  va_end(list);
}
CASE void keepNext(Box* box, va_list list) { box->item = va_arg(list, Item*); }
CASE void keepFromList(Box* box, ...) {
  va_list list;
  va_start(list, box);
  keepNext(box, list);
  va_end(list);
}
CASE void keepAfterStructs(Floats, Floats, Floats, Word, Pair, Pair, Pair, Pair, Box* box, Item* item) {
  box->item = item;
}
CASE void keepTenthInLargeFrame(Box* box, Word n, Word, Word, Word, Word, Word, Word, Word, Item* item) {
  volatile char room[20008];
  room[n] = 1;
  box->item = item;
}
CASE Pair makePair(Item* item) { return {1, item}; }
CASE Large makeLarge(Item* item) { return {{1, 2, 3}, item}; }
CASE Word peek(Item** where) { return (*where)->weight != 0; }
CASE void fail(Box* box, Item* item) __attribute__((cold));
CASE void fail(Box* box, Item* item) { box->other = item; }
HELPER Word twice(Word n) { return n > 100 ? n : 2 * n; }
CASE void even(OPERANDS);
CASE void odd(OPERANDS) { n == 1 ? keep(box, item) : even(box, item, n - 1), ++box->sum; }
CASE void even(OPERANDS) { odd(box, item, n - 1), ++box->sum; }

CASE void reads_field(OPERANDS) { box->sum += item->weight; }
CASE void reads_text(OPERANDS) { box->text = item->name; }
CASE void reads_printed(OPERANDS) { std::printf("%s %lld", item->name, n); }
CASE void reads_length(OPERANDS) { box->sum = std::strchr((char*)item, 'x') - (char*)item; }
CASE void reads_through_local(OPERANDS) { box->sum = peek(&item); }
CASE void reads_in_needed_library(OPERANDS) { box->sum = neededReads(item); }
CASE void reads_by_flag(OPERANDS) { keepIf(box, item, false), ++box->sum; }
CASE void reads_in_temporary_vector(OPERANDS) {
  std::vector<Item*> all(n, item);
  box->sum = peek(all.data());
}
CASE Word reads_recursively(OPERANDS) {
  return n < 2 ? item->weight
               : reads_recursively(box, item, n - 1) * reads_recursively(box, item, n - 2);
}
CASE void reads_in_switch(OPERANDS) {
  switch (n) {
    case 0: box->sum = neededReads(item); break;
    case 1: box->sum += 7; break;
    case 2: std::puts(item->name); break;
    case 3: box->sum *= 3; break;
    case 4: box->name = nullptr; break;
    case 5: box->next = nullptr; break;
  }
}

CASE void reads_in_large_frame(OPERANDS) {
  char text[20000];
  box->sum = std::strlen(std::strcpy(text, item->name));
}
CASE void reads_counted(OPERANDS) { ((std::atomic<int>*)item)->fetch_add(1); }

CASE void keeps_field(OPERANDS) { box->item = item; }
CASE void keeps_inner_pointer(OPERANDS) { box->name = (char*)item + n; }
CASE void keeps_two_at_once(OPERANDS) { box->item = item, box->other = item + 1; }
CASE void keeps_tagged(OPERANDS) { box->sum = (Word)item | 1; }
CASE void keeps_chosen(OPERANDS) { box->item = n != 0 ? item : box->other; }
CASE void keeps_far_away(OPERANDS) { box->next->next->slots[n] = item; }
CASE void keeps_exchanged(OPERANDS) { box->shared.exchange(item); }
CASE void keeps_compared_and_exchanged(OPERANDS) {
  box->shared.compare_exchange_strong(box->other, item);
}
CASE void keeps_filled(OPERANDS) { std::fill_n(box->slots, n, item); }
CASE void keeps_in_vector(OPERANDS) { box->items.push_back(item); }
CASE void keeps_in_list(OPERANDS) { box->list.push_back(item); }
CASE void keeps_in_map(OPERANDS) { box->map[n] = item; }
CASE void keeps_in_new_object(OPERANDS) { box->next = (Box*)new Pair{n, item}; }
CASE void keeps_by_tail_call(OPERANDS) { keep(box, item); }
CASE void keeps_by_flag(OPERANDS) { keepIf(box, item, true), ++box->sum; }
CASE void keeps_by_unknown_flag(OPERANDS) { keepIf(box, item, n != 0), ++box->sum; }
CASE void keeps_in_needed_library(OPERANDS) { neededKeeps(box, item); }
CASE void keeps_in_namesake_of_libc(OPERANDS) { send(box, item); }
CASE void keeps_from_the_stack(OPERANDS) { keepSeventh(box, n, n, n, n, n, item); }
CASE void keeps_after_floats(OPERANDS) { keepAfterFloats(1, box, 2, item); }
CASE void keeps_struct_in_registers(OPERANDS) { keepPair(box, {n, item}); }
CASE void keeps_struct_on_stack(OPERANDS) { keepLarge(box, {{n, n, n}, item}); }
CASE void keeps_after_structs(OPERANDS) { keepAfterStructs({}, {}, {}, n, {}, {}, {}, {}, box, item); }
CASE void keeps_past_large_frame(OPERANDS) { keepTenthInLargeFrame(box, n, n, n, n, n, n, n, n, item); }
CASE void keeps_past_alloca(OPERANDS) {
  std::puts(std::strcpy((char*)__builtin_alloca(n), "text"));
  box->item = item;
}
CASE void keeps_past_variable_of_thread(OPERANDS) {
  static thread_local volatile Word calls;
  calls = n;
  box->item = item;
}
CASE void keeps_across_calls(OPERANDS) { neededThrows(n), neededThrows(n), box->item = item; }
CASE void keeps_second_result(OPERANDS) { box->item = makePair(item).item; }
CASE void keeps_hidden_result(OPERANDS) { box->item = makeLarge(item).item; }
CASE void keeps_across_local_call(OPERANDS) { box->sum = twice(n), box->item = item; }
CASE void keeps_recursively(OPERANDS) { even(box, item, n); }
CASE void keeps_in_cold_part(OPERANDS) {
  if (neededReads(item) < 0) fail(box, item);
  box->sum = neededReads(item);
}
CASE void keeps_in_catch(OPERANDS) {
  try {
    neededThrows(n);
  } catch (...) {
    box->item = item;
  }
}
CASE void keeps_in_last_case(OPERANDS) {
  switch (n) {
    case 0: box->sum = 9; break;
    case 1: box->sum += 7; break;
    case 2: std::puts("two"); break;
    case 3: box->sum *= 3; break;
    case 4: box->name = nullptr; break;
    case 5: box->next = nullptr; break;
    case 6: box->item = item; break;
  }
}

#define TEN(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7) F(n##8) F(n##9)
#define SUM_CASE(n) case n: box->sum = box->sum * n + (box->sum >> n % 7); box->slots[n % 8] = nullptr; break;
CASE void keeps_in_far_case(OPERANDS) {
  switch (n) {
    TEN(SUM_CASE, 1) TEN(SUM_CASE, 2) TEN(SUM_CASE, 3) TEN(SUM_CASE, 4) TEN(SUM_CASE, 5)
    case 60: box->item = item; break;
  }
}
CASE void escapes_in_unchecked_case(OPERANDS) {
  switch (n) {
    TEN(SUM_CASE, 1)
    case 20: box->item = item; break;
    default: __builtin_unreachable();
  }
}

CASE void global_in_needed_library(OPERANDS) { neededItem = item; }
CASE void global_variable(OPERANDS) { theItem = item; }
CASE void global_vector(OPERANDS) {
  static auto* all = new std::vector<Item*>;
  all->push_back(item);
}
CASE void global_of_thread(OPERANDS) {
  static thread_local Item* volatile mine;
  mine = item;
}

CASE void escapes_to_callback(OPERANDS) { box->callback(item); }
CASE void escapes_to_virtual(OPERANDS) { box->listener->hear(item); }
CASE void escapes_to_undefined(OPERANDS) { nowhereDefined(item); }
CASE void escapes_inside_local(OPERANDS) {
  Pair pair{n, item};
  nowhereDefined(&pair);
}
CASE void escapes_on_the_stack(OPERANDS) {
  ((void (*)(Word, Word, Word, Word, Word, Word, Word, Word, Word, Item*))box->callback)(1, 2, 3, 4, 5, 6, 7, 8, 9, item);
  ++box->sum;
}
CASE void escapes_by_exposed_local(OPERANDS) {
  volatile Pair pair{};
  box->next = (Box*)&pair;
  pair.item = item;
  nowhereDefined(box);
}
CASE void escapes_in_exception(OPERANDS) { throw Pair{n, item}; }
CASE void escapes_into_what_it_leads_to(OPERANDS) { ((Box*)item->name)->item = item; }
CASE void escapes_into_packed_pointer(OPERANDS) { keep((Box*)(box->sum >> 16), item); }
CASE void escapes_xored(OPERANDS) { box->sum = (Word)item ^ n; }
CASE void escapes_copied_as_bytes(OPERANDS) { std::memcpy(box->slots, &item, n); }
CASE void escapes_variadic(OPERANDS) { keepVariadic(box, 1, n, item); }
CASE void escapes_variadic_on_stack(OPERANDS) { keepVariadic(box, 6, n, n, n, n, n, n, item); }
CASE void escapes_variadic_in_list(OPERANDS) { keepFromList(box, item); }
CASE void escapes_variadic_far_on_stack(OPERANDS) { keepVariadic(box, 9, n, n, n, n, n, n, n, n, n, item); }
CASE void escapes_shifted(OPERANDS) { box->sum = ((Word)item << 16) + n; }
CASE void escapes_through_constant_table(OPERANDS) {
  static Item* mine;
  static Item** const places[] = {&theItem, &mine, &neededItem};
  *places[n] = item;
}
CASE void escapes_through_local_array(OPERANDS) {
  Item* all[4] = {};
  all[n] = item;
  box->item = all[box->sum];
}

CASE void copies_name(OPERANDS) { box->name = item->name; }
CASE void frees_on_one_path(OPERANDS) {
  if (n < 0) delete item;
}
CASE void seeks_in_vector(OPERANDS) { std::erase(box->items, item); }
CASE Item* returns_item(OPERANDS) { return ++box->sum, item; }

CASE void* fresh_new(OPERANDS) { return new Item{n}; }
CASE void* fresh_or_null(OPERANDS) { return n < 0 ? nullptr : strdup(item->name); }
CASE void* fresh_from_callee(OPERANDS) { return fresh_new(box, item, n + 1); }
CASE void* fresh_from_hook(OPERANDS) { return allocateHook(n); }
CASE void* fresh_with_members(OPERANDS) { return new Box{}; }
CASE void* fresh_holding_item(OPERANDS) { return new Pair{n, item}; }
CASE void out_fresh(Box*, Item** out, Word n) { *out = n < 0 ? nullptr : new Item{n}; }

CASE void* shared_field(OPERANDS) { return box->item; }
CASE void* shared_stored(OPERANDS) { return box->item = new Item{n}; }
CASE void* shared_on_one_path(OPERANDS) { return n < 0 ? box->item : new Item{n}; }
CASE void* shared_literal_on_one_path(OPERANDS) { return n < 0 ? (void*)"none" : malloc(n); }
CASE void* shared_static(OPERANDS) {
  static Item* one = new Item{};
  return one;
}
CASE void* shared_in_vector(OPERANDS) { return box->items.emplace_back(new Item{n}); }
CASE void* shared_with_callback(OPERANDS) {
  Item* made = new Item{n};
  box->callback(made);
  return made;
}
CASE void* shared_by_its_part(OPERANDS) {
  Item* made = new Item{n};
  box->next = (Box*)new Pair{n, made};
  return made;
}
CASE void* shared_inner_pointer(OPERANDS) { return (char*)malloc(n) + 16; }
CASE void* shared_if_callee_says(OPERANDS) {
  Item* found = nullptr;
  nowhereDefined(&found);
  return found != nullptr ? found : new Item{n};
}
CASE void* shared_in_catch(OPERANDS) {
  Item* made = new Item{n};
  try {
    neededThrows(n);
  } catch (...) {
    theItem = made;
  }
  return made;
}

// Virtual functions, of which the second is overridden by one that keeps.
struct Padding {
  virtual void pad();
};
struct Sink {
  virtual void look(Item* item);
  virtual void take(Item* item) = 0;
  Word sum;
};
void Padding::pad() {}
void Sink::look(Item* item) { sum = item->weight; }
namespace {
struct Counter : Sink {
  void take(Item*) override { ++sum; }
};
struct Hoarder : Padding, Sink {
  void take(Item* item) override { kept = item; }
  Item* kept;
};
}  // namespace
// Only users override it.
struct Abstract {
  virtual void take(Item* item) = 0;
  virtual void anchor();
};
void Abstract::anchor() {}
Sink* makeSink(bool hoards) { return hoards ? static_cast<Sink*>(new Hoarder) : new Counter; }
