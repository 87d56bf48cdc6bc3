package dev.partload.sql;

import java.io.IOException;

/** A parsed statement, ready to run. */
interface Statement {
  void run(Session session) throws IOException, InterruptedException;
}
