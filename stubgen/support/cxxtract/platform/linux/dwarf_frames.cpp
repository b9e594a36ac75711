// Walks the stack with the C++ library's own unwinder.
#include "cxxtract/platform.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier): the C++ ABI names it.
extern "C" _Unwind_Reason_Code __gxx_personality_v0(int, _Unwind_Action, _Unwind_Exception_Class,
                                                    _Unwind_Exception*, _Unwind_Context*);

namespace cxxtract::platform {

void walkFrames(bool (*visit)(const Frame&, void*), void* state) {
  struct Visitor {
    bool (*visit)(const Frame&, void*);
    void* state;
  } visitor{visit, state};
  const auto step = [](_Unwind_Context* context, void* given) {
    // A call that never returns may be the last instruction of its function.
    const Frame frame{
        .code = reinterpret_cast<const char*>(_Unwind_GetIP(context) - 1),
        .function = reinterpret_cast<const void*>(_Unwind_GetRegionStart(context)),
        .handlers = reinterpret_cast<const void*>(_Unwind_GetLanguageSpecificData(context)),
        .registers = context};
    const Visitor& visitor = *static_cast<Visitor*>(given);
    return visitor.visit(frame, visitor.state) ? _URC_NO_REASON : _URC_NORMAL_STOP;
  };
  _Unwind_Backtrace(step, &visitor);
}

// To C++ an exception of no known language matches `catch (...)` and noexcept, and nothing else.
bool stopsEverything(const Frame& frame) {
  _Unwind_Exception foreign{};
  return __gxx_personality_v0(1, _UA_SEARCH_PHASE, 0, &foreign,
                              static_cast<_Unwind_Context*>(frame.registers)) !=
         _URC_CONTINUE_UNWIND;
}

std::optional<Caller> callerAt(const Frame& frame) {
  return callerAt(static_cast<_Unwind_Context*>(frame.registers));
}

}  // namespace cxxtract::platform
