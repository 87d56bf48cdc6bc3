package dev.partload.catalog.metastore;

import dev.partload.catalog.HiveSite;
import dev.partload.catalog.Kerberos;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.security.token.TokenIdentifier;

/**
 * Does a scheduler's part: writes the ticket holder's tokens for HDFS and the metastore to a file.
 */
public final class TokenFetcher {
  private TokenFetcher() {}

  /** Arguments: the user, and the file. */
  public static void main(String[] args) throws IOException {
    Configuration conf = new Configuration();
    HiveSite.addTo(conf);
    Kerberos.logIn(conf);
    Credentials tokens = new Credentials();
    FileSystem.get(conf).addDelegationTokens("yarn", tokens);
    try (Connection metastore = new Connection(HiveSite.metastoreUris(conf).orElseThrow(), conf)) {
      Token<TokenIdentifier> token = new Token<>();
      token.decodeFromUrlString(
          metastore.call("give a token", client -> client.get_delegation_token(args[0], "yarn")));
      tokens.addToken(new Text("HCat Token"), token);
    }
    tokens.writeTokenStorageFile(new Path("file:" + args[1]), conf);
  }
}
