%include <std_string.i>

#ifdef TUNED
%typemap(javafinalize) SWIGTYPE ""
#endif

%define LOADS(library)
%pragma(java) jniclasscode=%{
  static { System.loadLibrary(library); }
%}
%enddef
