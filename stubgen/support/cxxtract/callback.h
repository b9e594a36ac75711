/* Calls Java. All calls share one entry, which takes an array of slots: the result, a function that
   receives a result that is no scalar, that function's first argument, and then two slots for each
   argument: its value, and its length or its buffer. On the way in, the first slot has the top of
   the thread's stack. */
#ifndef CXXTRACT_CALLBACK_H
#define CXXTRACT_CALLBACK_H

#include "cxxtract/call.h"

#ifdef __cplusplus
#define CXXTRACT_SUPPORT extern "C" __attribute__((visibility("hidden")))
#else
#define CXXTRACT_SUPPORT __attribute__((visibility("hidden")))
#endif

/* Returns 0 if Java threw. The exception waits for the Java caller, or unwinds where a rule says
 * so. */
CXXTRACT_SUPPORT int cxxtract_call_java(cxxtract_slot target, cxxtract_slot method,
                                        cxxtract_slot* slots);

/* The Java object behind the function pointer that this thread has just called. */
CXXTRACT_SUPPORT cxxtract_slot cxxtract_called_target(void);

/* Stands for the length of pointers that end at the first null from an index on. */
CXXTRACT_INLINE cxxtract_slot cxxtract_until_null(cxxtract_slot from) {
  return from > 0 && from < INT32_MAX ? -2 - from : -2;
}

#ifdef __cplusplus

#define CXXTRACT_PASS(argument) static_cast<decltype(argument)&&>(argument)

#pragma GCC visibility push(hidden)
namespace cxxtract {

// Like cxxtract_call_java, but it also unwinds where that is known to be safe.
bool call_java(slot target, slot method, slot* slots);

// For code that has its own way into Java. Gives -1 if Java cannot be called.
slot call_binder(slot function, slot first, slot second, slot third, slot fourth);

// Takes a Java exception to the Java caller, whatever lies between.
[[noreturn]] void unwind();

// Tells Java that C++ will not call a target again.
void let_go(slot target) noexcept;

// What a callback returns in place of an exception.
template <class T, class = void>
struct Fallback {
  static T get() { unwind(); }
};

template <class T>
struct Fallback<T, decltype(void(T()))> {
  static T get() { return T(); }
};

template <>
struct Fallback<const char*> {
  static const char* get() { return ""; }
};

template <class T>
struct Fallback<T&, decltype(void(T()))> {
  static T& get() {
    static T* const value = ::new T();
    return *value;
  }
};

// Makes a result of its slot while Java still holds what the slot points at.
template <class T>
struct Receiver {
  explicit Receiver(T (*make)(slot)) : make(make) {}
  Receiver(const Receiver&) = delete;
  ~Receiver() {
    if (result != nullptr) result->~T();
  }

  static slot copy(Receiver* self, slot value) try {
    self->result = ::new (static_cast<void*>(self->memory)) T(self->make(value));
    return 0;
  } catch (...) {
    return failed();
  }

  // For a reference to a value. Java comes back with no receiver to have it deleted.
  static slot store(Receiver* self, slot value) try {
    if (self != nullptr) return out(new T(self->make(value)));
    delete reinterpret_cast<T*>(value);
    return 0;
  } catch (...) {
    return failed();
  }

  T (*make)(slot);
  T* result = nullptr;
  alignas(T) char memory[sizeof(T)];
};

template <class T>
T call_java_for_copy(slot target, slot method, slot* slots, T (*make)(slot)) {
  Receiver<T> receiver(make);
  slots[1] = out(&Receiver<T>::copy);
  slots[2] = out(&receiver);
  if (!call_java(target, method, slots)) return Fallback<T>::get();
  return static_cast<T&&>(*receiver.result);
}

template <class T>
T& call_java_for_stored(slot target, slot method, slot* slots, T (*make)(slot)) {
  Receiver<T> receiver(make);
  slots[1] = out(&Receiver<T>::store);
  slots[2] = out(&receiver);
  return call_java(target, method, slots) ? *reinterpret_cast<T*>(slots[0]) : Fallback<T&>::get();
}

// A Java lambda, for as long as any copy of a std::function has it.
class Lambda {
 public:
  explicit Lambda(slot target);
  Lambda(const Lambda& other) noexcept;
  Lambda& operator=(const Lambda&) = delete;
  ~Lambda();

  slot target() const { return shared_->target; }

 private:
  struct Shared {
    slot target;
    long copies;
  };

  Shared* shared_;
};

// What std::function has, other wrappers may lack. Callers of these two pass 0 last, which prefers
// the first overload where that compiles.
template <class Functor, class Wrapper>
auto target_in(const Wrapper& wrapper, int)
    -> decltype(void(wrapper.template target<Functor>()), slot()) {
  const Functor* functor = wrapper.template target<Functor>();
  return functor == nullptr ? 0 : functor->lambda.target();
}

template <class Functor, class Wrapper>
slot target_in(const Wrapper&, long) {
  return 0;
}

template <class Wrapper>
auto is_set(const Wrapper& wrapper, int) -> decltype(static_cast<bool>(wrapper)) {
  return static_cast<bool>(wrapper);
}

template <class Wrapper>
bool is_set(const Wrapper&, long) {
  return true;
}

}  // namespace cxxtract
#pragma GCC visibility pop

#endif

#endif
