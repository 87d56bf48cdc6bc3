package dev.partload.expr;

import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;

/**
 * What an expression knows besides its row. It is fixed by the driver, so that all tasks agree.
 *
 * @param zone relates epoch times to wall-clock times
 */
public record ExprContext(ZoneId zone, Instant now, String database) implements Serializable {}
