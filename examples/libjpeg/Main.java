import static jpeg.Globals.*;

import java.awt.image.BufferedImage;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import javax.imageio.ImageIO;
import jpeg.jpeg_decompress_struct;
import jpeg.jpeg_error_mgr;
import org.cxxtract.Ref;

/**
 * Decodes a corrupt image, and then a sound one with the same decoder. libjpeg's own error handler
 * ends the process, and a C program would leave it with longjmp. This one throws.
 */
void main() throws IOException {
  jpeg_error_mgr errors = jpeg_error_mgr.create();
  jpeg_decompress_struct decoder = jpeg_decompress_struct.create();
  decoder.err(jpeg_std_error(errors));
  errors.error_exit(
      failed -> {
        try (Arena arena = Arena.ofConfined()) {
          MemorySegment message = arena.allocate(JMSG_LENGTH_MAX);
          failed.err().format_message().invoke(failed, message);
          throw new IllegalArgumentException(message.getString(0));
        }
      });
  jpeg_create_decompress(decoder);

  byte[] sound = whiteImage();
  byte[] corrupt = sound.clone();
  corrupt[3] = 0x02; // the first marker after the start
  for (byte[] file : List.of(corrupt, sound)) {
    try {
      IO.println(describe(decoder, file));
    } catch (IllegalArgumentException refusal) {
      IO.println("refused: " + refusal.getMessage());
      jpeg_abort_decompress(decoder);
    }
  }
  jpeg_destroy_decompress(decoder);
}

String describe(jpeg_decompress_struct decoder, byte[] file) {
  jpeg_mem_src(decoder, file, file.length);
  jpeg_read_header(decoder, 1);
  jpeg_start_decompress(decoder);
  try (Arena arena = Arena.ofConfined()) {
    MemorySegment row = arena.allocate(decoder.output_width() * decoder.output_components());
    while (decoder.output_scanline() < decoder.output_height()) {
      jpeg_read_scanlines(decoder, Ref.of(row), 1);
    }
    jpeg_finish_decompress(decoder);
    int shade = Byte.toUnsignedInt(row.get(ValueLayout.JAVA_BYTE, 0));
    return "%d x %d, shade %d".formatted(decoder.output_width(), decoder.output_height(), shade);
  }
}

byte[] whiteImage() throws IOException {
  var image = new BufferedImage(16, 8, BufferedImage.TYPE_BYTE_GRAY);
  int[] shades = new int[16 * 8];
  Arrays.fill(shades, 255);
  image.getRaster().setPixels(0, 0, 16, 8, shades);
  var file = new ByteArrayOutputStream();
  ImageIO.write(image, "jpeg", file);
  return file.toByteArray();
}
