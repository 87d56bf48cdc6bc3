package dev.partload.io.s3;

import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.stream.Stream;
import org.apache.hadoop.fs.RemoteIterator;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The keys in a folder, a page at a time. A folder in it is an empty object that ends in "/". */
final class ObjectListing implements RemoteIterator<S3Object> {
  /** How far down it looks. */
  enum Depth {
    /** Only enough to tell whether there is anything. */
    GLANCE,
    CHILDREN,
    ALL
  }

  private final Bucket bucket;
  private @Nullable ListObjectsV2Request next;
  private Iterator<S3Object> page = Collections.emptyIterator();

  ObjectListing(Bucket bucket, String folder, Depth depth) {
    this.bucket = bucket;
    next =
        ListObjectsV2Request.builder()
            .bucket(bucket.name())
            .prefix(folder.isEmpty() ? "" : folder + "/")
            .delimiter(depth == Depth.ALL ? null : "/")
            .maxKeys(depth == Depth.GLANCE ? 2 : null)
            // XML cannot hold every character that a key can.
            .encodingType(EncodingType.URL)
            .overrideConfiguration(bucket::brief)
            .build();
  }

  /** A page may be empty and still not be the last. */
  @Override
  public boolean hasNext() throws IOException {
    while (!page.hasNext() && next != null) {
      fetch(next);
    }
    return page.hasNext();
  }

  @Override
  public S3Object next() throws IOException {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return page.next();
  }

  private void fetch(ListObjectsV2Request request) throws IOException {
    ListObjectsV2Response answer =
        bucket.call("list", request.prefix(), s3 -> s3.listObjectsV2(request));
    String token = answer.nextContinuationToken();
    boolean hasMore = Boolean.TRUE.equals(answer.isTruncated());
    if (hasMore && (token == null || token.equals(request.continuationToken()))) {
      throw new IOException(
          "Cannot list "
              + bucket.shown(request.prefix())
              + ": the store gives no way to the next page, so files would be missed. It needs"
              + " ListObjectsV2.");
    }
    next = hasMore ? request.toBuilder().continuationToken(token).build() : null;
    page =
        Stream.concat(
                answer.contents().stream(),
                answer.commonPrefixes().stream()
                    .map(folder -> S3Object.builder().key(folder.prefix()).size(0L).build()))
            .iterator();
  }
}
