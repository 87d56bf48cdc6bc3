package dev.partload.catalog.metastore;

import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where one metastore listens. */
record Address(String host, int port) {
  private static final Pattern URI =
      Pattern.compile("thrift://([\\w.-]+|\\[[\\p{XDigit}:.]+\\]):([0-9]{1,5})/?");
  private static final int LAST_PORT = 65_535;

  static List<Address> parseList(String uris) {
    List<Address> addresses = new ArrayList<>();
    for (String uri : uris.split(",", -1)) {
      Matcher parts = URI.matcher(uri.strip());
      if (!parts.matches() || Integer.parseInt(parts.group(2)) > LAST_PORT) {
        throw new UsageException(
            (uris.contains("@") ? "A URI with a user name" : Messages.quote(uri))
                + " is not the URI of a metastore. Write thrift://HOST:PORT, and put commas"
                + " between several.");
      }
      addresses.add(new Address(parts.group(1), Integer.parseInt(parts.group(2))));
    }
    return List.copyOf(addresses);
  }

  @Override
  public String toString() {
    return "thrift://" + host + ":" + port;
  }
}
