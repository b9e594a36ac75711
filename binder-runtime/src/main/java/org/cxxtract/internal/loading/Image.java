package org.cxxtract.internal.loading;

/** A shared library that is not yet a file. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record Image(String fileName, byte[] bytes) {}
