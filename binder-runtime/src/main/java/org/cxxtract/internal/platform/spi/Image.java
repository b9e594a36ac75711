package org.cxxtract.internal.platform.spi;

/** A shared library that is not yet a file. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Image(String fileName, byte[] bytes) {}
