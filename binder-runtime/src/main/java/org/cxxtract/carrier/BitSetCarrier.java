package org.cxxtract.carrier;

import java.util.BitSet;

/** A {@code std::bitset}. */
public interface BitSetCarrier extends Carrier<BitSet> {
  /** Returns a set with these binary digits, the highest first. It is called on the prototype. */
  Carrier<BitSet> make(String digits);

  /** Returns the binary digits, the highest first. */
  String digits();

  /** Returns the number of bits. It is called on the prototype. */
  long size();

  @Override
  default void checkJava(BitSet value) {
    if (value.length() > size()) {
      throw new IllegalArgumentException(
          "bit " + (value.length() - 1) + " is outside a std::bitset<" + size() + ">");
    }
  }

  @Override
  default Carrier<BitSet> fromJava(BitSet value) {
    checkJava(value);
    StringBuilder digits = new StringBuilder(value.length());
    for (int i = value.length() - 1; i >= 0; i--) {
      digits.append(value.get(i) ? '1' : '0');
    }
    return make(digits.toString());
  }

  @Override
  default BitSet toJava() {
    String digits = digits();
    BitSet bits = new BitSet(digits.length());
    for (int i = 0; i < digits.length(); i++) {
      bits.set(i, digits.charAt(digits.length() - 1 - i) == '1');
    }
    return bits;
  }
}
