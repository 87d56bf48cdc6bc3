package dev.partload.load;

import dev.partload.catalog.Catalog;
import dev.partload.job.ProgressListener;
import org.apache.hadoop.conf.Configuration;

/** What every step of a load works with. */
public record Environment(Configuration conf, Catalog catalog, ProgressListener listener) {}
