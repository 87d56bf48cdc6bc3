package dev.partload.commit.history;

import dev.partload.commit.store.CommitFileSystem;
import dev.partload.io.Json;
import dev.partload.io.digest.Fingerprint;
import dev.partload.target.LoadedFile;
import dev.partload.target.Portion;
import dev.partload.target.log.IndexedHistory;
import dev.partload.target.log.JournalFile;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One file of the index: the lines that are filed by a name or a load id, then those that are filed
 * by a text. Each kind is parsed when it is first asked for, so an idle run parses only the first.
 */
final class IndexShard {
  private final String path;
  private boolean isMissing;
  private final List<byte[]> nameLines = new ArrayList<>();
  private final List<byte[]> textLines = new ArrayList<>();
  private final Map<String, String> tokens = new HashMap<>();
  private @Nullable Map<String, List<LoadedFile>> byName;
  private @Nullable Map<Fingerprint, List<LoadedFile>> byStart;
  private @Nullable Map<Portion, LoadedFile> sources;

  IndexShard(String path) {
    this.path = path;
  }

  static IndexShard read(CommitFileSystem store, String path) throws IOException {
    IndexShard shard = new IndexShard(path);
    try {
      JournalFile file = JournalFile.of(path, store.read(path));
      List<byte[]> lines = file.rawLines();
      long texts = file.header().has("texts") ? file.header().number("texts") : 0;
      if (texts < 0 || texts > lines.size()) {
        throw new IOException(path + " is damaged: it has no " + texts + " texts");
      }
      int names = lines.size() - (int) texts;
      shard.add(lines.subList(0, names), lines.subList(names, lines.size()));
    } catch (FileNotFoundException e) {
      // No key has fallen in it yet.
      shard.isMissing = true;
    }
    return shard;
  }

  synchronized boolean isMissing() {
    return isMissing;
  }

  /** Those that are filed by a name, each once and oldest first. */
  synchronized List<LoadedFile> files() throws IOException {
    List<LoadedFile> files = new ArrayList<>();
    for (byte[] bytes : nameLines) {
      Json line = JournalFile.parse(path, bytes);
      if (!line.has("loadId")) {
        files.add(LoadedFile.of(line));
      }
    }
    return files;
  }

  synchronized void add(List<byte[]> names, List<byte[]> texts) {
    isMissing = false;
    nameLines.addAll(names);
    textLines.addAll(texts);
    byName = null;
    byStart = null;
    sources = null;
  }

  /** Only the keys of this shard have all their files here. */
  synchronized Map<String, List<LoadedFile>> byName() throws IOException {
    if (byName == null) {
      Map<String, List<LoadedFile>> files = new HashMap<>();
      for (byte[] bytes : nameLines) {
        Json line = JournalFile.parse(path, bytes);
        if (line.has("loadId")) {
          tokens.put(line.string("loadId"), line.string("token"));
          continue;
        }
        LoadedFile file = LoadedFile.of(line);
        for (String name : IndexedHistory.keysOf(file)) {
          files.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
        }
      }
      byName = files;
    }
    return byName;
  }

  synchronized Map<Fingerprint, List<LoadedFile>> byStart() throws IOException {
    if (byStart == null) {
      Map<Fingerprint, List<LoadedFile>> files = new HashMap<>();
      for (byte[] bytes : textLines) {
        LoadedFile file = LoadedFile.of(JournalFile.parse(path, bytes));
        Fingerprint start = Objects.requireNonNull(file.delivery()).start();
        files.computeIfAbsent(start, unused -> new ArrayList<>()).add(file);
      }
      byStart = files;
    }
    return byStart;
  }

  synchronized Map<Portion, LoadedFile> sources() throws IOException {
    if (sources == null) {
      Map<Portion, LoadedFile> read = new HashMap<>();
      for (List<LoadedFile> files : byName().values()) {
        files.stream().filter(LoadedFile::wasRead).forEach(file -> read.put(file.portion(), file));
      }
      sources = read;
    }
    return sources;
  }

  synchronized @Nullable String tokenOf(String loadId) throws IOException {
    var unused = byName();
    return tokens.get(loadId);
  }

  synchronized byte[] bytes() {
    List<byte[]> lines = new ArrayList<>(nameLines);
    lines.addAll(textLines);
    return JournalFile.joined(new Json().put("texts", textLines.size()), lines);
  }
}
