%module(directors="1") Subject
%{
#include "subject.hpp"
%}
%include "common.i"
%include <arrays_java.i>
LOADS("swig_subject")

%feature("director") Listener;
%apply double[] { const double* values };
namespace std { typedef unsigned long size_t; }
%exception fail {
  try {
    $action
  } catch (const std::exception& failure) {
    SWIG_JavaThrowException(jenv, SWIG_JavaRuntimeException, failure.what());
    return $null;
  }
}

%include "subject.hpp"
