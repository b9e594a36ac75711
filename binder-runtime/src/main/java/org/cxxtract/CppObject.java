package org.cxxtract;

/** A C++ object. It has no methods, so as to take no name from a bound class: see {@link Cpp}. */
public interface CppObject {}
