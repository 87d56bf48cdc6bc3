/**
 * S3 as a Hadoop file system, over the AWS SDK. Hadoop's own S3A links only against the Hadoop that
 * it was released with, so one job jar cannot bring it to every cluster; and it has one set of keys
 * for a bucket, where a catalog vends one for each table. This reads S3A's properties.
 */
@NullMarked
package dev.partload.io.s3;

import org.jspecify.annotations.NullMarked;
