import exiv2.ExifData;
import exiv2.ExifKey;
import exiv2.Exifdatum;
import exiv2.Image;
import exiv2.ImageFactory;
import org.cxxtract.Pair;

static final int JPEG = 1;

/** Writes Exif tags into a blank JPEG, and reads them back from the file. */
void main() throws IOException {
  Path file = Files.createTempFile("blank", ".jpg");
  try (Image image = ImageFactory.create(JPEG, file.toString())) {
    ExifData exif = image.exifData();
    exif.get("Exif.Image.Model").assign("Pinhole 1");
    exif.get("Exif.Image.XResolution").assign(new Pair<>(72L, 1L));
    image.writeMetadata();
  }
  try (Image image = ImageFactory.open(file.toString())) {
    image.readMetadata();
    ExifData exif = image.exifData();
    for (Exifdatum tag : exif) IO.println(tag.key() + " " + tag.typeName() + " " + tag);
    IO.println(exif.findKey(ExifKey.create("Exif.Image.Model")).deref().count());
    IO.println(exif.findKey(ExifKey.create("Exif.Image.Make")).equals(exif.end()));
    try {
      exif.get("No.Such.Key");
    } catch (exiv2.Error wrong) {
      IO.println(wrong.getMessage());
    }
  }
  Files.delete(file);
}
