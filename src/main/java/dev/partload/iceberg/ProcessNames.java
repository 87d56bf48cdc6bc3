package dev.partload.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/** Names for processes, by which a later one on the same machine can tell that they have ended. */
final class ProcessNames {
  /** What all processes have in common that see each other under the same numbers. */
  private static final String NEIGHBOURHOOD = neighbourhood();

  private ProcessNames() {}

  static String of(long pid) {
    return NEIGHBOURHOOD + "-" + pid;
  }

  /** False for a process that ran elsewhere. */
  static boolean hasEnded(String name) {
    return name.matches(NEIGHBOURHOOD + "-[0-9]{1,18}")
        && ProcessHandle.of(Long.parseLong(name.substring(NEIGHBOURHOOD.length() + 1))).isEmpty();
  }

  /** A host name would not do: containers can share one. Other users' processes may be hidden. */
  private static String neighbourhood() {
    try {
      String place =
          Files.readAllLines(Path.of("/proc/sys/kernel/random/boot_id"))
              + " "
              + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
              + " "
              + System.getProperty("user.name");
      return UUID.nameUUIDFromBytes(place.getBytes(UTF_8)).toString();
    } catch (IOException notLinux) {
      return UUID.randomUUID().toString();
    }
  }
}
