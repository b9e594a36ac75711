#include "metadata/jar/jar.h"

#include <fmt/format.h>
#include <zip.h>

#include <memory>
#include <set>
#include <string_view>
#include <utility>

#include "model/basics.h"

namespace cxxtract {
namespace {

constexpr std::string_view kManifest = "Manifest-Version: 1.0\r\nCreated-By: cxxtract\r\n\r\n";
constexpr zip_uint16_t kDosDate = (2 << 5) | 1;  // 1 February 1980, which no time zone underflows
constexpr zip_uint32_t kCompressionLevel = 4;

class Archive {
 public:
  explicit Archive(const std::filesystem::path& path)
      : path_(path), zip_(zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr), zip_discard) {
    if (!zip_) {
      throw UserError(fmt::format("cannot create {}", path.string()));
    }
  }

  /// `bytes` must live until close().
  void add(const std::string& name, std::string_view bytes) {
    addFoldersOf(name);
    zip_source_t* source = zip_source_buffer(zip_.get(), bytes.data(), bytes.size(), 0);
    const zip_int64_t index = zip_file_add(zip_.get(), name.c_str(), source, ZIP_FL_ENC_UTF_8);
    fixDate(index);
    check(zip_set_file_compression(zip_.get(), index, ZIP_CM_DEFLATE, kCompressionLevel));
  }

  void close() {
    check(zip_close(zip_.get()));
    std::ignore = zip_.release();
  }

 private:
  void addFoldersOf(const std::string& name) {
    for (size_t end = name.find('/'); end != std::string::npos; end = name.find('/', end + 1)) {
      const std::string folder = name.substr(0, end);
      if (folders_.insert(folder).second) {
        fixDate(zip_dir_add(zip_.get(), folder.c_str(), ZIP_FL_ENC_UTF_8));
      }
    }
  }

  void fixDate(zip_int64_t index) {
    check(index);
    check(zip_file_set_dostime(zip_.get(), index, 0, kDosDate, 0));
  }

  void check(zip_int64_t status) const {
    if (status < 0) {
      throw UserError(fmt::format("cannot write {}: {}", path_.string(), zip_strerror(zip_.get())));
    }
  }

  std::filesystem::path path_;
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_;
  std::set<std::string> folders_;
};

}  // namespace

void writeJar(const std::filesystem::path& path, const JarEntries& entries) {
  Archive archive(path);
  archive.add("META-INF/MANIFEST.MF", kManifest);
  for (const auto& [name, bytes] : entries) {
    archive.add(name, bytes);
  }
  archive.close();
}

JarEntries readJar(const std::filesystem::path& path, std::string_view glob) {
  const auto check = [&](bool succeeded) {
    if (!succeeded) {
      throw UserError(
          fmt::format("cannot read {}: {}.", path.string(),
                      exists(path) ? "it is not a JAR, or is damaged" : "there is no such file"));
    }
  };
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open(path.c_str(), ZIP_RDONLY, nullptr), zip_discard);
  check(zip != nullptr);
  JarEntries entries;
  for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
    zip_stat_t entry{};
    check(zip_stat_index(zip.get(), index, 0, &entry) == 0);
    if (matchesGlob(glob, entry.name)) {
      std::string& bytes = entries[entry.name] = std::string(entry.size, '\0');
      const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
          zip_fopen_index(zip.get(), index, 0), zip_fclose);
      check(file &&
            std::cmp_equal(zip_fread(file.get(), bytes.data(), bytes.size()), bytes.size()));
    }
  }
  return entries;
}

}  // namespace cxxtract
