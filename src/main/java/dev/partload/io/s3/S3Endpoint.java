package dev.partload.io.s3;

import dev.partload.io.UsageException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;

/**
 * Where the calls go. Finding that out makes none.
 *
 * @param address null for Amazon's own
 */
record S3Endpoint(@Nullable URI address, String region, boolean pathStyle) {
  private static final Pattern AMAZON = Pattern.compile(".*[.]amazonaws[.]com([.]cn)?");
  private static final Pattern REGION_IN_HOST =
      Pattern.compile("[.-]([a-z]{2}(-gov)?-[a-z]+-\\d+)[.](vpce[.])?amazonaws[.]com");

  static S3Endpoint of(S3Options options, ProfileFile profiles) {
    Optional<Profile> profile = profiles.profile(options.profileName());
    URI address = address(options, profiles, profile);
    if (address == null) {
      options.refuseEmptyEndpointInAFile();
    }
    String host = address == null ? "s3.amazonaws.com" : address.getHost();
    Matcher inHost = REGION_IN_HOST.matcher(host);
    String region =
        Stream.of(
                options.get(S3Options.REGION),
                inHost.find() ? inHost.group(1) : null,
                options.variable("AWS_REGION"),
                options.variable("AWS_DEFAULT_REGION"),
                profile.flatMap(found -> found.property("region")).orElse(null))
            .filter(name -> name != null && !name.isBlank())
            .findFirst()
            .orElse("us-east-1");
    return new S3Endpoint(
        host.equals("s3.amazonaws.com") ? null : address,
        region,
        options.isOn(S3Options.PATH_STYLE, !AMAZON.matcher(host).matches()));
  }

  /** For messages. */
  String shown() {
    return address == null ? "Amazon S3" : address.toString();
  }

  private static @Nullable URI address(
      S3Options options, ProfileFile profiles, Optional<Profile> profile) {
    String given = options.get(S3Options.ENDPOINT);
    if (given != null) {
      return parse(given, options.source(S3Options.ENDPOINT), options);
    }
    for (String variable : List.of("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL")) {
      given = options.variable(variable);
      if (given != null) {
        return parse(given.strip(), variable, options);
      }
    }
    return profile
        .flatMap(found -> found.property("services"))
        .flatMap(name -> profiles.getSection("services", name))
        .flatMap(services -> services.property("s3.endpoint_url"))
        .or(() -> profile.flatMap(found -> found.property("endpoint_url")))
        .map(url -> parse(url, "The profile's endpoint_url", options))
        .orElse(null);
  }

  private static URI parse(String text, String source, S3Options options) {
    if (text.isEmpty()) {
      throw S3Options.emptyEndpoint(source);
    }
    String scheme = options.isOn("connection.ssl.enabled", true) ? "https://" : "http://";
    try {
      URI address = new URI(text.contains("://") ? text : scheme + text);
      if (address.getHost() != null
          && address.getUserInfo() == null
          && address.getRawQuery() == null
          && address.getScheme().matches("https?")) {
        return address;
      }
    } catch (URISyntaxException e) {
      // Its message would repeat the text, which may hold a password.
    }
    throw new UsageException(
        source + " is not an address such as https://s3.example.com:9000, with no user or query.");
  }
}
