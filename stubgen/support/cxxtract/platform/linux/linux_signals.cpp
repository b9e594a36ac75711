#include "linux_signals.h"

#include <dlfcn.h>
#include <pthread.h>
#include <ucontext.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>

namespace cxxtract::platform {
namespace {

using Action = struct sigaction;
using Handler = void (*)(int);

// What the libraries believe to be a signal's action. Handlers set it too, so it takes no lock and
// no memory: a writer fills the next of a few copies.
class Belief {
 public:
  [[nodiscard]] Action get() const { return copies_[current_]; }

  void set(const Action& action) {
    const size_t next = ++written_ % copies_.size();
    copies_[next] = action;
    current_ = next;
  }

 private:
  std::array<Action, 4> copies_{};
  std::atomic<size_t> written_ = 0;
  std::atomic<size_t> current_ = 0;
};

constexpr std::array kFaults{SIGSEGV, SIGBUS, SIGFPE, SIGILL};
constinit std::array<Belief, kFaults.size()> beliefs;

// HotSpot offers this to other handlers. It returns whether the fault was Java's, or if told to,
// writes its crash log instead of returning false.
int (*askJvm)(int signal, siginfo_t* info, void* context, int isFatal) = nullptr;

// They are looked up, as the stub library's own imports are redirected too.
int (*realSigaction)(int, const Action*, Action*) = nullptr;
Handler (*realSignal)(int, Handler) = nullptr;
Handler (*realSystemVSignal)(int, Handler) = nullptr;

Belief* beliefAbout(int signal) {
  const auto* found = std::ranges::find(kFaults, signal);
  return found == kFaults.end() ? nullptr : &beliefs[found - kFaults.begin()];
}

bool hasHandler(const Action& action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

void onFault(int signal, siginfo_t* info, void* context) {
  if (askJvm(signal, info, context, 0) != 0) {
    return;
  }
  Action action = beliefAbout(signal)->get();
  if (!hasHandler(action)) {
    // Only one that was sent can be ignored.
    if (action.sa_handler == SIG_DFL || info->si_code > 0) {
      askJvm(signal, info, context, 1);
    }
    return;
  }
  if ((action.sa_flags & SA_RESETHAND) != 0) {
    beliefAbout(signal)->set({});
  }
  if ((action.sa_flags & SA_NODEFER) == 0) {
    sigaddset(&action.sa_mask, signal);
  }
  pthread_sigmask(SIG_SETMASK, &static_cast<ucontext_t*>(context)->uc_sigmask, nullptr);
  pthread_sigmask(SIG_BLOCK, &action.sa_mask, nullptr);
  if ((action.sa_flags & SA_SIGINFO) != 0) {
    action.sa_sigaction(signal, info, context);
  } else {
    action.sa_handler(signal);
  }
}

void installOnFault(int signal, const Action& wanted) {
  Action action{};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_RESTART | (wanted.sa_flags & SA_ONSTACK);
  sigfillset(&action.sa_mask);
  for (const int fault : kFaults) {
    sigdelset(&action.sa_mask, fault);
  }
  realSigaction(signal, &action, nullptr);
}

int hookedSigaction(int signal, const Action* wanted, Action* former) {
  Belief* belief = beliefAbout(signal);
  if (belief == nullptr) {
    return realSigaction(signal, wanted, former);
  }
  const Action old = belief->get();
  if (wanted != nullptr) {
    belief->set(*wanted);
    if (wanted->sa_handler != SIG_DFL) {
      installOnFault(signal, *wanted);
    }
  }
  if (former != nullptr) {
    *former = old;
  }
  return 0;
}

template <auto& kReal, unsigned kFlags>
Handler hookedSignal(int signal, Handler handler) {
  if (beliefAbout(signal) == nullptr || handler == SIG_ERR) {
    return kReal(signal, handler);
  }
  Action action{};
  action.sa_handler = handler;
  action.sa_flags = static_cast<int>(kFlags);
  hookedSigaction(signal, &action, &action);
  return action.sa_handler;
}

// Null for any other function.
void* hookFor(const char* name) {
  name += name[0] == '_' && name[1] == '_' ? 2 : 0;
  if (name[0] != 's' && name[0] != 'b') {
    return nullptr;
  }
  const std::string_view function = name;
  if (function == "sigaction") {
    return reinterpret_cast<void*>(hookedSigaction);
  }
  if (function == "signal" || function == "bsd_signal" || function == "ssignal") {
    return reinterpret_cast<void*>(&hookedSignal<realSignal, SA_RESTART>);
  }
  // What `signal` stands for in strict ISO C.
  if (function == "sysv_signal") {
    return reinterpret_cast<void*>(&hookedSignal<realSystemVSignal, SA_RESETHAND | SA_NODEFER>);
  }
  return nullptr;
}

template <class Function>
void lookUp(Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(dlsym(RTLD_DEFAULT, name));
}

}  // namespace

void beginGuardingFaultHandlers(const ElfImage& jvm) {
  const ElfSymbol* entry = jvm.symbols().find(SymbolName("JVM_handle_linux_signal"));
  // The JDK's libjsig does the same, if it is preloaded.
  if (entry != nullptr && dlsym(RTLD_DEFAULT, "JVM_get_signal_action") == nullptr) {
    lookUp(realSigaction, "sigaction");
    lookUp(realSignal, "signal");
    lookUp(realSystemVSignal, "sysv_signal");
    askJvm = reinterpret_cast<decltype(askJvm)>(jvm.addressOf(*entry));
  }
}

bool setsHandlers(const char* name) { return hookFor(name) != nullptr; }

void guardFaultHandlers(const ElfImage& library, const ElfImage::Import& import) {
  void* hook = askJvm != nullptr ? hookFor(import.name) : nullptr;
  if (hook != nullptr && !library.contains(reinterpret_cast<void*>(askJvm)) &&
      library.symbols().versionOf(*import.symbol).starts_with("GLIBC_")) {
    library.replace(import.slot, *import.slot, hook);
  }
}

void reclaimFaultHandlers(std::span<const ElfImage> libraries) {
  if (askJvm == nullptr) {
    return;
  }
  const auto isTheirs = [&](const void* code) {
    return std::ranges::any_of(libraries, [&](const ElfImage& library) {
      return library.contains(code) && !library.contains(reinterpret_cast<void*>(askJvm));
    });
  };
  for (const int fault : kFaults) {
    Action action{};
    realSigaction(fault, nullptr, &action);
    if (action.sa_sigaction != onFault &&
        (!hasHandler(action) || isTheirs(reinterpret_cast<void*>(action.sa_handler)))) {
      beliefAbout(fault)->set(action);
      installOnFault(fault, action);
    }
  }
}

}  // namespace cxxtract::platform
