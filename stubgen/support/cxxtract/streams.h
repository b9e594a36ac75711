// Java's streams as C++'s, by way of one function of the binder's.
#ifndef CXXTRACT_STREAMS_H
#define CXXTRACT_STREAMS_H

#include <istream>
#include <ostream>
#include <string>

#include "cxxtract/callback.h"

namespace cxxtract {

// Writes go straight to Java, since C++ may keep the stream and never flush it.
class java_buffer : public std::streambuf {
 public:
  java_buffer(const std::istream* stream, slot upcall) : stream_(stream), upcall_(upcall) {}
  java_buffer(const std::ostream* stream, slot upcall)
      : stream_(stream), upcall_(upcall), is_output_(true) {}
  ~java_buffer() override { call(kClose, nullptr, 0); }

  // Gives Java back what C++ has not used.
  void give_back() {
    if (gptr() != nullptr) call(kGiveBack, gptr(), egptr() - gptr());
    setg(eback(), gptr(), gptr());
  }

 protected:
  int_type underflow() override {
    if (!read_more(kRead, wanted_)) return traits_type::eof();
    forget_oldest();
    return traits_type::to_int_type(*gptr());
  }

  // Parsers look ahead and go back, or go to the end to learn the size.
  pos_type seekoff(off_type offset, std::ios_base::seekdir from, std::ios_base::openmode) override {
    if (is_output_) {
      return offset == (from == std::ios_base::beg ? written_ : 0) ? written_ : refuse_seek();
    }
    while (from == std::ios_base::end && read_more(kReadAhead, kCapacity)) {
    }
    const off_type at = from == std::ios_base::beg
                            ? offset - forgotten_
                            : (from == std::ios_base::cur ? gptr() : egptr()) - eback() + offset;
    if (at < 0) return at + forgotten_ < 0 ? -1 : refuse_seek();
    while (at > egptr() - eback()) {
      if (!read_more(kReadAhead, at - (egptr() - eback()))) return -1;
    }
    setg(eback(), eback() + at, egptr());
    return forgotten_ + at;
  }

  pos_type seekpos(pos_type position, std::ios_base::openmode which) override {
    return seekoff(position, std::ios_base::beg, which);
  }

  std::streamsize xsgetn(char* into, std::streamsize count) override {
    std::streamsize done = 0;
    for (; done < count; wanted_ = 1) {
      wanted_ = count - done;
      if (sgetc() == traits_type::eof()) break;
      const std::streamsize part = egptr() - gptr() < wanted_ ? egptr() - gptr() : wanted_;
      traits_type::copy(into + done, gptr(), static_cast<size_t>(part));
      gbump(static_cast<int>(part));
      done += part;
    }
    wanted_ = 1;
    return done;
  }

  std::streamsize xsputn(const char* from, std::streamsize count) override {
    if (call(kWrite, from, count) < 0) return 0;
    written_ += count;
    return count;
  }

  int_type overflow(int_type character) override {
    if (character == traits_type::eof()) return traits_type::not_eof(character);
    const char byte = traits_type::to_char_type(character);
    return xsputn(&byte, 1) == 1 ? character : traits_type::eof();
  }

  int sync() override { return call(kFlush, nullptr, 0) < 0 ? -1 : 0; }

 private:
  // The binder's Channel has the same numbers.
  enum request { kRead, kGiveBack, kWrite, kFlush, kClose, kRefuseSeek, kReadAhead };
  enum { kCapacity = 8192, kRemembered = 1 << 20 };

  bool read_more(request why, std::streamsize wanted) {
    const std::ptrdiff_t at = gptr() - eback();
    const std::ptrdiff_t size = egptr() - eback();
    if (bytes_.size() < static_cast<size_t>(size + kCapacity)) {
      bytes_.resize(static_cast<size_t>(2 * size + kCapacity));
    }
    char* const start = &bytes_[0];
    const slot count = call(why, start + size, wanted < kCapacity ? wanted : +kCapacity);
    setg(start, start + at, start + size + (count < 0 ? 0 : count));
    return count > 0;
  }

  void forget_oldest() {
    const std::ptrdiff_t surplus = gptr() - eback() - kRemembered;
    if (surplus < kRemembered) return;
    traits_type::move(eback(), eback() + surplus, static_cast<size_t>(egptr() - eback() - surplus));
    setg(eback(), gptr() - surplus, egptr() - surplus);
    forgotten_ += surplus;
  }

  off_type refuse_seek() { return call(kRefuseSeek, nullptr, 0); }

  slot call(request what, const char* bytes, slot count) {
    return call_binder(upcall_, out(stream_), what, out(bytes), count);
  }

  const void* stream_;
  slot upcall_;
  bool is_output_ = false;
  std::streamsize wanted_ = 1;
  off_type forgotten_ = 0;
  off_type written_ = 0;
  std::string bytes_;
};

template <class Stream>
class java_stream : public Stream {
 public:
  static Stream* open(slot upcall) { return new java_stream(upcall); }
  static void give_back(Stream& stream) { static_cast<java_stream&>(stream).buffer_.give_back(); }

 private:
  explicit java_stream(slot upcall) : Stream(nullptr), buffer_(static_cast<Stream*>(this), upcall) {
    this->rdbuf(&buffer_);
  }

  java_buffer buffer_;
};

// Waits for one byte, and takes as many more as are there. Gives 0 at the end, -1 on an error.
inline slot read_some(std::istream& stream, char* into, slot count) {
  if (!stream.get(*into)) return stream.bad() ? -1 : 0;
  return 1 + stream.readsome(into + 1, count - 1);
}

}  // namespace cxxtract

#endif
