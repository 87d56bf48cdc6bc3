package dev.partload.commit.journal;

import dev.partload.commit.folder.TableFolder;
import dev.partload.commit.store.Disposal;
import dev.partload.io.Json;
import dev.partload.table.DefinitionJson;
import dev.partload.table.Storage;
import dev.partload.table.type.Column;
import dev.partload.target.log.JournalFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The journal: all that another process needs to finish a load.
 *
 * @param table its name when the plan was made, for messages
 * @param identity the table's
 * @param shards those of the index of receipts that the load replaces
 * @param disposal what becomes of the files that it takes out
 * @param layout how the table's files were read, as {@link SchemaCompatibility#layout} puts it
 * @param undoes the token of the commit that this one takes back
 */
public record Journal(
    String token,
    String table,
    String identity,
    List<Column> addedColumns,
    List<String> shards,
    Disposal disposal,
    @Nullable String layout,
    @Nullable String undoes,
    List<PartitionAction> steps) {
  /** The second brought numbered files, and the third rewrites and undo. */
  private static final int VERSION = 3;

  /** Reads the plan in a load's folder, finished or not. */
  public static Journal read(TableFolder table, String folder) throws IOException {
    JournalFile file = open(table, folder);
    Json header = file.header();
    List<Storage> storages = new ArrayList<>();
    for (Json storage : header.list("storages", Json.class)) {
      storages.add(DefinitionJson.storage(storage));
    }
    return new Journal(
        header.string("token"),
        header.string("table"),
        header.string("identity"),
        DefinitionJson.columns(header, "addedColumns"),
        header.list("shards", String.class),
        header.has("disposal")
            ? Disposal.valueOf(header.string("disposal").toUpperCase(Locale.ROOT))
            : Disposal.TRASH,
        header.stringOrNull("layout"),
        header.stringOrNull("undoes"),
        file.lines(new StepJson(table, storages)::step));
  }

  /** That of the table, without the cost of parsing the steps. */
  public static String identityIn(TableFolder table, String folder) throws IOException {
    return open(table, folder).header().string("identity");
  }

  public byte[] bytes(TableFolder folder) {
    StepJson json = new StepJson(folder, new ArrayList<>());
    List<Json> lines = steps.stream().map(json::of).toList();
    List<Json> storages = new ArrayList<>();
    for (Storage storage : json.storages()) {
      Json entry = new Json();
      DefinitionJson.write(storage, entry);
      storages.add(entry);
    }
    Json header =
        new Json()
            .put("token", token)
            .put("table", table)
            .put("identity", identity)
            .put("addedColumns", DefinitionJson.json(addedColumns))
            .put("shards", shards)
            .put("disposal", disposal.name().toLowerCase(Locale.ROOT))
            .put("layout", layout)
            .put("undoes", undoes)
            .put("storages", storages);
    return JournalFile.bytes(VERSION, header, lines, line -> line);
  }

  private static JournalFile open(TableFolder table, String folder) throws IOException {
    String path = folder + "/" + TransactionFolder.PLAN;
    return JournalFile.of(path, table.store().read(path), VERSION);
  }
}
