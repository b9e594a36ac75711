import taglib.FileRef;
import taglib.Tag;

/** Tags a second of silence, and reads the tags back. */
void main() throws IOException {
  Path file = Files.createTempFile("silence", ".wav");
  ByteBuffer wav = ByteBuffer.allocate(44 + 8000).order(ByteOrder.LITTLE_ENDIAN);
  wav.put("RIFF".getBytes()).putInt(36 + 8000).put("WAVEfmt ".getBytes()).putInt(16);
  wav.putShort((short) 1).putShort((short) 1).putInt(8000).putInt(8000);
  wav.putShort((short) 1).putShort((short) 8).put("data".getBytes()).putInt(8000);
  Files.write(file, wav.array());

  try (FileRef song = FileRef.create(file.toString())) {
    song.tag().setTitle("Jóga");
    song.tag().setArtist("Nobody");
    song.tag().setYear(1997);
    IO.println("saved: " + song.save());
  }
  try (FileRef song = FileRef.create(file.toString())) {
    Tag tag = song.tag();
    IO.println(tag.title().to8Bit(true).equals("Jóga") + " " + tag.artist() + " " + tag.year());
    IO.println(
        song.audioProperties().sampleRate() + " Hz, " + song.audioProperties().length() + " s");
    for (var property : song.file().properties())
      IO.println(property.first() + ": " + property.second().size());
  }
  Files.delete(file);
}
