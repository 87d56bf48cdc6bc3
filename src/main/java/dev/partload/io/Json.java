package dev.partload.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object, over Jackson's streaming layer: its data binding would add a quarter of a second
 * to every start. Values are strings, whole numbers, booleans, collections, maps and other objects.
 */
public final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private final Map<String, @Nullable Object> members = new LinkedHashMap<>();

  public static Json parse(byte[] bytes) throws IOException {
    try (JsonParser parser = FACTORY.createParser(bytes)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonParseException(parser, "expected a JSON object");
      }
      return readObject(parser);
    }
  }

  public Json put(String name, @Nullable Object value) {
    members.put(name, value);
    return this;
  }

  public boolean has(String name) {
    return members.get(name) != null;
  }

  public String string(String name) throws IOException {
    return as(String.class, name, members.get(name));
  }

  public @Nullable String stringOrNull(String name) throws IOException {
    return has(name) ? string(name) : null;
  }

  public long number(String name) throws IOException {
    return as(Number.class, name, members.get(name)).longValue();
  }

  public boolean bool(String name) throws IOException {
    return as(Boolean.class, name, members.get(name));
  }

  public Json object(String name) throws IOException {
    return as(Json.class, name, members.get(name));
  }

  public <T> List<T> list(String name, Class<T> elementType) throws IOException {
    List<T> elements = new ArrayList<>();
    for (Object element : as(Collection.class, name, members.get(name))) {
      elements.add(as(elementType, name, element));
    }
    return Collections.unmodifiableList(elements);
  }

  public Map<String, String> stringMap(String name) throws IOException {
    Json object = object(name);
    Map<String, String> strings = new LinkedHashMap<>();
    for (String key : object.members.keySet()) {
      strings.put(key, object.string(key));
    }
    return strings;
  }

  /** One line of UTF-8, with its line end. */
  public byte[] toLine() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JsonGenerator out = FACTORY.createGenerator(bytes)) {
      write(out, this);
      out.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static <T> T as(Class<T> type, String name, @Nullable Object value) throws IOException {
    if (value == null || !type.isInstance(value)) {
      throw new IOException("the member \"" + name + "\" is missing or has the wrong type");
    }
    return type.cast(value);
  }

  private static Json readObject(JsonParser parser) throws IOException {
    Json object = new Json();
    while (parser.nextToken() != JsonToken.END_OBJECT) {
      String name = parser.currentName();
      parser.nextToken();
      object.put(name, readValue(parser));
    }
    return object;
  }

  private static @Nullable Object readValue(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> readObject(parser);
      case START_ARRAY -> {
        List<@Nullable Object> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          elements.add(readValue(parser));
        }
        yield elements;
      }
      case VALUE_NULL -> null;
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
      default -> parser.getText();
    };
  }

  private static void write(JsonGenerator out, @Nullable Object value) throws IOException {
    if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Long number) {
      out.writeNumber(number);
    } else if (value instanceof Json object) {
      writeMembers(out, object.members);
    } else if (value instanceof Map<?, ?> map) {
      writeMembers(out, new TreeMap<>(map));
    } else if (value instanceof Collection<?> elements) {
      out.writeStartArray();
      for (Object element : elements) {
        write(out, element);
      }
      out.writeEndArray();
    } else {
      out.writeObject(value);
    }
  }

  private static void writeMembers(JsonGenerator out, Map<?, ?> members) throws IOException {
    out.writeStartObject();
    for (Map.Entry<?, ?> member : members.entrySet()) {
      out.writeFieldName(String.valueOf(member.getKey()));
      write(out, member.getValue());
    }
    out.writeEndObject();
  }
}
