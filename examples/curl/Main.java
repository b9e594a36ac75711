import static curl.CURLINFO.*;
import static curl.CURLoption.*;
import static curl.Globals.*;

import curl.curl_write_callback;
import org.cxxtract.Cpp;
import org.cxxtract.Ref;

/** Reads a local file into memory. The options and the facts go through C's variable arguments. */
void main() throws IOException {
  Path page = Files.writeString(Files.createTempFile("page", ".txt"), "Hello from libcurl");
  var body = new ByteArrayOutputStream();
  curl_write_callback collect =
      (data, size, count, user) -> {
        body.writeBytes(data);
        return data.length;
      };

  var easy = curl_easy_init();
  curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "file");
  curl_easy_setopt(easy, CURLOPT_URL, page.toUri().toString());
  curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, collect);
  IO.println(curl_easy_perform(easy) + ": " + body);

  Ref<String> url = Ref.empty();
  Ref.OfLong size = Ref.ofLong(0);
  curl_easy_getinfo(easy, CURLINFO_EFFECTIVE_URL, url);
  curl_easy_getinfo(easy, CURLINFO_SIZE_DOWNLOAD_T, size);
  IO.println(size.get() + " bytes from a " + URI.create(url.get()).getScheme());

  Files.delete(page);
  IO.println(curl_easy_strerror(curl_easy_perform(easy)));

  var escaped = curl_easy_escape(easy, "a b&c", 0);
  IO.println(Cpp.text(escaped));
  curl_free(escaped);
  curl_easy_cleanup(easy);
}
