package dev.partload.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.partload.io.UsageException;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  @ParameterizedTest
  @CsvSource({
    "textfile, false, mapreduce.output.fileoutputformat.compress.codec, org.apache.hadoop.io.compress.GzipCodec, none",
    "textfile, true, mapreduce.output.fileoutputformat.compress.codec, org.apache.hadoop.io.compress.GzipCodec, gzip",
    "rcfile, true, mapreduce.output.fileoutputformat.compress.codec, org.apache.hadoop.io.compress.DeflateCodec, deflate",
    "sequencefile, true, other, x, deflate",
    "avro, false, avro.output.codec, snappy, none",
    "avro, true, avro.output.codec, zstandard, zstd",
    "avro, true, other, x, deflate",
    "orc, false, other, x, snappy",
    "orc, false, hive.exec.orc.default.compress, ZLIB, zlib"
  })
  void theSessionChoosesTheCodecUnlessTheTableDoes(
      String format, String isCompressed, String setting, String value, String codec) {
    Configuration conf = new Configuration(false);
    conf.set("hive.exec.compress.output", isCompressed);
    conf.set(setting, value);
    TableFiles table = TableFiles.of(format, "x int");

    assertThat(table.format().compression(table.layout(), conf)).isEqualTo(codec);
    assertThat(table.format().compression(table.compressedBy("SNAPPY").layout(), conf))
        .isEqualTo("snappy");
  }

  @Test
  void anRcFileGetsNoBzip2() {
    assertThatThrownBy(() -> TableFiles.of("rcfile", "x int").compressedBy("bzip2"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("Hive finds no rows");
  }

  @Test
  void anUnknownCodecGetsTheListOfTheKnown() {
    assertThatThrownBy(() -> TableFiles.of("avro", "x int").compressedBy("snapy"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(
            "Did you mean 'snappy'? The codecs are none, deflate, snappy, bzip2, zstd.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "textfile | x int | line.delim | ; | line.delim is ';'",
        "textfile | x int | serialization.encoding | UTF-16 | cannot be written in UTF-16",
        "textfile | x int | serialization.encoding | klingon | no charset 'klingon'",
        "textfile | x int | field.delim | 10 | clash with its line ends",
        "textfile | x int | escape.delim | 1 | clash with its line ends or escapes",
        "textfile | x int | skip.header.line.count | one | skip.header.line.count is 'one'",
        "sequencefile | x map<int,map<int,map<int,map<int,int>>>> | a | b | nested too deeply",
        "avro | x map<int,int> | a | b | keys of map<int,int> are not strings",
        "avro | `a b` int | a | b | Illegal character",
        "avro | x int | avro.schema.literal | { | no Avro schema that Hive can use",
        "avro | x int | avro.schema.literal | \"int\" | Not a record",
        "avro | x int | avro.schema.url | /no/such.avsc | '/no/such.avsc', where there is no file",
        "orc | x int | orc.stripe.size | big | orc.stripe.size is 'big'",
        "orc | x int | orc.encrypt | key:x | orc.encrypt"
      })
  void aTableThatCannotBeWrittenIsRefusedBeforeAnyWork(
      String format, String columns, String property, String value, String message) {
    assertThatThrownBy(() -> TableFiles.of(format, columns).with(property, value).resolved())
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("default.t")
        .hasMessageContaining(message);
  }
}
