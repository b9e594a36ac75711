package org.cxxtract.internal.platform.spi;

/**
 * The allocator's accounts, in bytes for all threads together.
 *
 * @param inUse what has been allocated and not freed
 * @param held the most that can be resident for it
 */
public record Usage(long inUse, long held) {}
