#pragma once
#include <chrono>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <variant>
#include <vector>

class Book {
 public:
  Book(const Book&) = default;
  Book& operator=(const Book&) = default;
  ~Book() {}
  const int* begin() const { return pages_; }
  const int* end() const { return pages_ + 2; }

 private:
  int pages_[2];
};

using Mark = std::variant<std::monostate, int>;

inline std::vector<Book> shelve(std::map<int, double>& prices) { return {}; }
inline std::u16string title(std::u16string& prefix) { return prefix; }
inline std::optional<int> choose(std::pair<int, bool> range, Mark mark) { return {}; }
inline std::shared_ptr<Book> lend(std::unique_ptr<Book> book) { return book; }
inline void print(std::span<const int> pages, std::ostream& out) {}
inline std::chrono::seconds age(const std::filesystem::path& file) { return {}; }
