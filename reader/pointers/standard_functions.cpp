#include "reader/pointers/standard_functions.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>

#include <deque>

namespace cxxtract::reader {
namespace {

constexpr Pointer at(unsigned argument) { return exactly(argumentNode(argument)); }
constexpr Pointer inside(unsigned argument) { return {argumentNode(argument)}; }
constexpr Pointer contentsOf(unsigned argument) { return exactly(fieldNode(argument)); }
constexpr Pointer fresh(Allocator allocator) { return exactly(heapNode(allocator)); }

constexpr Pointer kMalloced = fresh(Allocator::Malloc);
constexpr Pointer kOpened = fresh(Allocator::Other);

Summary giving(Pointer result, Summary summary = {}) {
  summary.results[0].push_back(result);
  return summary;
}

Summary storing(Pointer place, Pointer value) { return {.stores = {{place, {value}}}}; }

class Table {
 public:
  explicit Table(unsigned resultAddressWord) {
    addAllocation();
    addMemoryAndText();
    addSystem();
    addWindows();
    addAtomics();
    addCxxRuntime();
    addCxxLibrary(resultAddressWord);
    addLibcxx();
  }

  [[nodiscard]] const Summary* find(llvm::StringRef name) const {
    if (const Summary* summary = names_.lookup(name)) {
      return summary;
    }
    if (!name.starts_with("_Z") && !name.starts_with("__aarch64_")) {
      return findVariant(name);
    }
    for (const llvm::StringRef string :
         {"St7__cxx1112basic_stringIcSt11char_traitsIcESaIcEE",
          "St7__cxx1112basic_stringIwSt11char_traitsIwESaIwEE",
          "St3__112basic_stringIcNS_11char_traitsIcEENS_9allocatorIcEEE",
          "St3__112basic_stringIwNS_11char_traitsIwEENS_9allocatorIwEEE"}) {
      if (const auto [before, member] = name.split(string); before == "_ZN" || before == "_ZNK") {
        const char* shortName = string.starts_with("St3__1") ? "libcxxString" : "string";
        return findPrefix((before + shortName + member).str());
      }
    }
    // std::__throw_length_error and its like.
    if (llvm::StringRef rest = name;
        (rest.consume_front("_ZSt") || rest.consume_front("_ZNSt3__1")) &&
        rest.ltrim("0123456789").starts_with("__throw_")) {
      return names_.lookup("abort");
    }
    return findPrefix(name);
  }

 private:
  /// glibc has checked, unlocked and large-file forms of many functions, and MinGW its own.
  [[nodiscard]] const Summary* findVariant(llvm::StringRef name) const {
    if (name.consume_front("__isoc99_") || name.consume_front("__isoc23_") ||
        name.consume_front("__mingw_") || name.consume_front("__ms_")) {
      return names_.lookup(name);
    }
    if (name.starts_with("__") && (name.consume_back("_chk") || name.consume_back("_2"))) {
      name = name.drop_front(2);
      // These have further arguments in the middle.
      return name.ends_with("asprintf") ? names_.lookup("asprintf") : find(name);
    }
    return name.consume_back("_unlocked") || name.consume_back("64") ? names_.lookup(name)
                                                                     : nullptr;
  }

  [[nodiscard]] const Summary* findPrefix(llvm::StringRef name) const {
    const auto found =
        llvm::find_if(prefixes_, [&](const auto& entry) { return name.starts_with(entry.first); });
    return found == prefixes_.end() ? nullptr : found->second;
  }

  /// A mangled name that ends in `*` is a prefix. `#` is `size_t`, which has two spellings.
  void add(llvm::StringRef names, Summary summary) {
    summaries_.push_back(std::move(summary));
    for (const llvm::StringRef name : llvm::split(names, ' ')) {
      if (const auto [before, after] = name.split('#'); before == name) {
        addName(name);
      } else {
        addName((before + "m" + after).str());
        addName((before + "y" + after).str());
      }
    }
  }

  void addName(llvm::StringRef name) {
    if (name.consume_back("*")) {
      prefixes_.emplace_back(name, &summaries_.back());
    } else {
      names_[name] = &summaries_.back();
    }
  }

  void addAllocation() {
    add("malloc calloc aligned_alloc memalign valloc strdup strndup __strdup wcsdup "
        "get_current_dir_name canonicalize_file_name",
        giving(kMalloced));
    Summary moves = storing({kMalloced.node}, contentsOf(0));
    moves.freed = {at(0)};
    add("realloc reallocarray", giving(kMalloced, moves));
    add("posix_memalign asprintf vasprintf", giving(kNumber, storing(at(0), kMalloced)));
    add("getcwd", giving(at(0), giving(kMalloced)));
    add("realpath", giving(at(1), giving(kMalloced)));
    add("fopen fdopen tmpfile popen opendir fdopendir iconv_open __cxa_allocate_exception",
        giving(kOpened));
    add("_Znw# _Znw#RKSt9nothrow_t _Znw#St11align_val_t*", giving(fresh(Allocator::New)));
    add("_Zna# _Zna#RKSt9nothrow_t _Zna#St11align_val_t*", giving(fresh(Allocator::NewArray)));
    add("free fclose pclose closedir iconv_close __cxa_free_exception _ZdlPv _ZdaPv _ZdlPv# "
        "_ZdaPv# _ZdlPvRKSt9nothrow_t _ZdaPvRKSt9nothrow_t _ZdlPvSt11align_val_t* "
        "_ZdaPvSt11align_val_t* _ZdlPv#St11align_val_t _ZdaPv#St11align_val_t",
        giving(kNumber, {.freed = {at(0)}}));
  }

  void addMemoryAndText() {
    add("memcpy memmove wmemcpy wmemmove", giving(at(0), storing(inside(0), contentsOf(1))));
    add("mempcpy", giving(inside(0), storing(inside(0), contentsOf(1))));
    add("memset wmemset strcpy strncpy strcat strncat wcscpy wcsncpy wcscat fgets", giving(at(0)));
    add("stpcpy stpncpy memchr memrchr rawmemchr memmem strchr strchrnul strrchr strstr strcasestr "
        "strpbrk wmemchr wcschr wcsrchr wcsstr __dynamic_cast",
        giving(inside(0)));
    add("strtol strtoul strtoll strtoull strtod strtof strtold strtoimax strtoumax strtod_l "
        "strtof_l strtoll_l strtoull_l wcstol wcstoul wcstod",
        giving(kNumber, storing(at(1), inside(0))));
    add("strtok", giving(kGlobal, giving(inside(0), storing(kGlobal, inside(0)))));
    Summary sorts = storing(inside(0), contentsOf(0));
    sorts.lost = {contentsOf(0)};
    add("qsort", sorts);
    add("strlen strnlen strcmp strncmp strcasecmp strncasecmp strcoll strxfrm strspn strcspn "
        "memcmp "
        "bcmp bzero explicit_bzero wcslen wcscmp wcsncmp wcscoll wcsxfrm wmemcmp atoi atol atoll "
        "atof tolower toupper towlower towupper isalnum isalpha isdigit isspace isupper islower "
        "isprint ispunct isxdigit iswspace iswalpha mbtowc mbrtowc wctomb wcrtomb mbstowcs "
        "wcstombs "
        "printf fprintf dprintf sprintf snprintf swprintf vprintf vfprintf vsprintf vsnprintf "
        "vswprintf sscanf fscanf vsscanf strftime syslog perror iconv "
        "sqrt cbrt hypot pow exp exp2 expm1 log log2 log10 log1p sin cos tan sincos asin acos atan "
        "atan2 sinh cosh tanh fmod ldexp frexp modf floor ceil round trunc rint lrint lround fmin "
        "fmax sqrtf hypotf powf expf logf log2f log10f sinf cosf tanf sincosf asinf acosf atanf "
        "atan2f tanhf fmodf ldexpf floorf ceilf roundf lrintf lroundf fminf fmaxf rand rand_r "
        "srand "
        "random",
        giving(kNumber));
  }

  void addSystem() {
    add("puts fputs putc fputc putchar getc fgetc ungetc fread fwrite fflush fseek fseeko ftell "
        "ftello rewind ferror feof clearerr fileno flockfile funlockfile open openat creat close "
        "read write pread pwrite readv writev lseek fsync fdatasync ftruncate fcntl flock isatty "
        "stat lstat fstat fstatat statfs __xstat __lxstat __fxstat access unlink remove rename "
        "link "
        "symlink readlink mkdir rmdir chdir chmod fchmod mkstemp munmap send recv poll time mktime "
        "timegm gettimeofday clock clock_gettime nanosleep usleep sleep sched_yield getpid getuid "
        "geteuid sysconf getpagesize getrlimit setenv unsetenv pthread_self pthread_mutex_init "
        "pthread_mutex_destroy pthread_mutex_lock pthread_mutex_trylock pthread_mutex_unlock "
        "pthread_mutexattr_init pthread_mutexattr_settype pthread_mutexattr_destroy "
        "pthread_cond_init pthread_cond_destroy pthread_cond_wait pthread_cond_timedwait "
        "pthread_cond_clockwait pthread_cond_signal pthread_cond_broadcast pthread_rwlock_init "
        "pthread_rwlock_destroy pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_unlock",
        giving(kNumber));
    add("__errno_location __ctype_b_loc __ctype_tolower_loc __ctype_toupper_loc __tls_get_addr "
        "getenv secure_getenv strerror strsignal localeconv setlocale nl_langinfo localtime gmtime "
        "pthread_getspecific",
        giving(kGlobal));
    add("localtime_r gmtime_r", giving(at(1)));
    add("strerror_r", giving(kGlobal, giving(at(1))));
    add("gettext", giving(kGlobal, giving(at(0))));
    add("dgettext dcgettext", giving(kGlobal, giving(at(1))));
    add("dngettext dcngettext", giving(kGlobal, giving(at(2), giving(at(1)))));
    add("putenv", giving(kNumber, storing(kGlobal, at(0))));
    add("pthread_setspecific __cxa_atexit __cxa_thread_atexit",
        giving(kNumber, storing(kGlobal, at(1))));
    add("setvbuf setbuf", giving(kNumber, storing(inside(0), at(1))));
    add("fmemopen", giving(kOpened, storing({kOpened.node}, at(0))));
    Summary starts = storing(kUnknown, at(3));
    starts.lost = {inside(3)};
    add("pthread_create", giving(kNumber, starts));
    add("abort exit _exit _Exit quick_exit longjmp _longjmp siglongjmp __stack_chk_fail "
        "__assert_fail",
        {.returns = false});
  }

  void addWindows() {
    add("_strdup _wcsdup", giving(kMalloced));
    add("_wfopen _fdopen _popen _aligned_malloc HeapAlloc", giving(kOpened));
    add("_aligned_free _pclose", giving(kNumber, {.freed = {at(0)}}));
    add("HeapFree", giving(kNumber, {.freed = {at(2)}}));
    add("_strtoi64 _strtoui64 __strtod", giving(kNumber, storing(at(1), inside(0))));
    add("_stricmp _strnicmp _wcsicmp _wcsnicmp wcsnlen _snprintf _vsnprintf _vsnwprintf _scprintf "
        "_vscprintf __stdio_common_vfprintf __stdio_common_vsprintf __stdio_common_vswprintf "
        "__stdio_common_vsscanf __stdio_common_vfscanf _open _wopen _close _read _write _lseek "
        "_lseeki64 _fseeki64 _ftelli64 _fileno _isatty _access _unlink _stat64 _fstat64 _time64 "
        "_lock _unlock _lock_file _unlock_file ___lc_codepage_func ___mb_cur_max_func "
        "GetLastError SetLastError GetCurrentThreadId GetTickCount GetTickCount64 Sleep "
        "QueryPerformanceCounter QueryPerformanceFrequency GetSystemTimeAsFileTime CloseHandle "
        "MultiByteToWideChar WideCharToMultiByte IsDBCSLeadByteEx InitializeCriticalSection "
        "DeleteCriticalSection EnterCriticalSection TryEnterCriticalSection LeaveCriticalSection "
        "AcquireSRWLockExclusive AcquireSRWLockShared ReleaseSRWLockExclusive ReleaseSRWLockShared",
        giving(kNumber));
    add("_errno __acrt_iob_func __iob_func __emutls_get_address TlsGetValue GetProcessHeap",
        giving(kGlobal));
    add("TlsSetValue", giving(kNumber, storing(kGlobal, at(1))));
    add("_assert _wassert", {.returns = false});
  }

  /// AArch64's compilers call these for atomic operations. The digit is the size.
  void addAtomics() {
    const auto oldAt = [](unsigned word) { return exactly(fieldNode(word, 0)); };
    add("__aarch64_swp8_* __aarch64_ldadd8_* __aarch64_ldset8_* __aarch64_ldclr8_* "
        "__aarch64_ldeor8_*",
        giving(oldAt(1), storing(at(1), at(0))));
    add("__aarch64_cas8_*", giving(oldAt(2), storing(at(2), at(1))));
    for (const char* operation : {"swp", "cas", "ldadd", "ldset", "ldclr", "ldeor"}) {
      for (const char* size : {"1", "2", "4"}) {
        add(std::string("__aarch64_") + operation + size + "_*", giving(kNumber));
      }
    }
  }

  void addCxxRuntime() {
    add("_Unwind_Resume __cxa_rethrow __cxa_pure_virtual __cxa_bad_cast __cxa_bad_typeid "
        "__cxa_throw_bad_array_new_length __cxa_call_unexpected _ZSt9terminatev "
        "_ZSt21__glibcxx_assert_fail*",
        {.returns = false});
    add("__cxa_throw", {.lost = {inside(0)}, .returns = false});
    add("__cxa_begin_catch __cxa_get_exception_ptr", giving(kUnknown));
    // The names in cxxtract:: are the stubs' own, and the only ones here that are not standard.
    add("_ZN8cxxtract15take_text_blockEv", giving(fresh(Allocator::New)));
    add("_ZN8cxxtract17return_text_blockEPc", giving(kNumber, {.freed = {at(0)}}));
    add("__cxa_end_catch __cxa_guard_acquire __cxa_guard_release __cxa_guard_abort "
        "_ZN8cxxtract6failedEv",
        {});
  }

  void addCxxLibrary(unsigned resultAddressWord) {
    // A string copies characters, and never a pointer. `string` stands for its class here.
    add("_ZNstring9_M_create*", giving(fresh(Allocator::New)));
    add("_ZNstring9_M_append* _ZNstring6append* _ZNstring9_M_assign* _ZNstring6assignEPK* "
        "_ZNstring10_M_replace* _ZNstring14_M_replace_aux* _ZNstring7replace* _ZNstring6insertE#* "
        "_ZNstring9_M_mutate* _ZNstring7reserve* _ZNstring6resize* _ZNstring9push_back* "
        "_ZNstring8_M_erase* _ZNstring12_M_construct*",
        giving(at(0), storing(at(0), fresh(Allocator::New))));
    add("_ZNKstring6substr*",
        giving(at(resultAddressWord), storing(at(resultAddressWord), fresh(Allocator::New))));
    add("_ZNKstring7compare* _ZNKstring4find* _ZNKstring5rfind* _ZNKstring4copy* "
        "_ZNKstring12find_last_of* _ZNKstring13find_first_of* _ZNKstring16find_last_not_of* "
        "_ZNKstring17find_first_not_of* _ZSt11_Hash_bytes* _ZNKSt8__detail20_Prime_rehash_policy* "
        "_ZNSt6localeC1Ev _ZNSt6localeD1Ev _ZNSt8ios_baseC2Ev _ZNSt8ios_baseD2Ev "
        "_ZNKSt5ctypeIcE13_M_widen_initEv _ZNSt9basic_iosIcSt11char_traitsIcEE5clear* "
        "_ZNSt18condition_variable* _ZNSt6chrono3_V2*",
        giving(kNumber));
    add("_ZSt16__ostream_insert* _ZNSo9_M_insert* _ZNSolsEi _ZNSolsEs _ZNSo3putEc _ZNSo5write* "
        "_ZNSo5flushEv _ZSt4endl* _ZStlsISt11char_traitsIcEERSt13basic_ostream* _ZNSi4read* "
        "_ZNSi10_M_extract* _ZNSirsERi",
        giving(at(0)));
    add("_ZNSt9basic_iosIcSt11char_traitsIcEE4init*", storing(inside(0), at(1)));
    add("_ZNSt13runtime_errorC* _ZNSt11logic_errorC* _ZNSt16invalid_argumentC* "
        "_ZNSt12out_of_rangeC* _ZNSt12length_errorC*",
        storing(at(0), kGlobal));
    add("_ZNSt6thread15_M_start_thread*", storing(kUnknown, contentsOf(1)));
  }

  /// What libc++ names differently. Its string has the address of its characters in the third word.
  void addLibcxx() {
    const auto members = [](llvm::StringRef start, llvm::StringRef names) {
      std::vector<std::string> all;
      for (const llvm::StringRef name : llvm::split(names, ' ')) {
        all.push_back((start + "libcxxString" + name + "*").str());
      }
      return llvm::join(all, " ");
    };
    const Pointer characters = exactly(argumentNode(0), 2 * kWordSize);
    add(members("_ZN",
                "6appendE 6assignE 7replaceE 6insertE# 7reserveE 6resizeE 9push_backE 5eraseE# "
                "6__initE 9__grow_byE 21__grow_by_and_replaceE 17__assign_externalE "
                "17__assign_no_aliasI 25__init_copy_ctor_externalE 26__erase_external_with_moveE "
                "aSERKS5_ aSEc C1ERKS5_ C2ERKS5_"),
        giving(at(0), storing(characters, fresh(Allocator::New))));
    add(members("_ZNK",
                "7compareE 4findE 5rfindE 4copyE 12find_last_ofE 13find_first_ofE "
                "16find_last_not_ofE 17find_first_not_ofE"),
        giving(kNumber));
    add("_ZNSt3__112__next_primeE# _ZNSt3__113__hash_memoryE* _ZNSt3__16localeC1Ev "
        "_ZNSt3__16localeD1Ev _ZNSt3__18ios_base5clearEj _ZNSt3__15mutex* "
        "_ZNSt3__115recursive_mutex* _ZNSt3__118condition_variable* "
        "_ZNSt3__16chrono12steady_clock3nowEv _ZNSt3__16chrono12system_clock3nowEv",
        giving(kNumber));
    add("_ZNSt3__124__put_character_sequence*", giving(at(0)));
    for (const char* member : {"3putEc", "5writeE*", "5flushEv", "lsEb", "lsEs", "lsEt", "lsEi",
                               "lsEj", "lsEl", "lsEm", "lsEx", "lsEy", "lsEf", "lsEd", "lsEPKv"}) {
      add(std::string("_ZNSt3__113basic_ostreamIcNS_11char_traitsIcEEE") + member, giving(at(0)));
    }
    add("_ZNSt3__18ios_base4initEPv", storing(inside(0), at(1)));
    add("_ZNSt3__122__libcpp_verbose_abortE*", {.returns = false});
  }

  std::deque<Summary> summaries_;
  llvm::StringMap<const Summary*> names_;
  std::vector<std::pair<std::string, const Summary*>> prefixes_;
};

}  // namespace

const Summary* standardSummaryOf(llvm::StringRef symbol, const Convention& convention) {
  static std::map<unsigned, Table> tables;
  const unsigned word = convention.resultAddressWord.value_or(0);
  return tables.try_emplace(word, word).first->second.find(symbol);
}

}  // namespace cxxtract::reader
