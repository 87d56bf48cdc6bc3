package dev.partload.catalog.metastore;

import static dev.partload.catalog.MetastoreSetting.PRINCIPAL;
import static dev.partload.catalog.MetastoreSetting.TOKEN_SIGNATURE;

import dev.partload.catalog.Kerberos;
import dev.partload.io.Messages;
import dev.partload.io.UsageException;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.security.PrivilegedActionException;
import java.security.PrivilegedExceptionAction;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import javax.security.auth.Subject;
import javax.security.auth.callback.Callback;
import javax.security.auth.callback.NameCallback;
import javax.security.auth.callback.PasswordCallback;
import javax.security.sasl.RealmCallback;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.SaslPropertiesResolver;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.thrift.transport.TSaslClientTransport;
import org.apache.thrift.transport.TTransport;
import org.apache.thrift.transport.TTransportException;

/** Proves who we are to a secure metastore: by its delegation token if we hold one, or Kerberos. */
final class SaslTransports {
  private static final String TOKEN_KIND = "HIVE_DELEGATION_TOKEN";

  private SaslTransports() {}

  static TTransport open(TTransport socket, Address address, Configuration conf)
      throws IOException, TTransportException {
    Map<String, String> protection =
        SaslPropertiesResolver.getInstance(conf).getDefaultProperties();
    Optional<Token<?>> token = token(TOKEN_SIGNATURE.in(conf));
    if (token.isPresent()) {
      return opened(
          new TSaslClientTransport(
              "DIGEST-MD5",
              null,
              null,
              "default",
              protection,
              callbacks -> answer(callbacks, token.get()),
              socket));
    }
    String[] server = serverPrincipal(address, conf);
    PrivilegedExceptionAction<TTransport> handshake =
        () ->
            opened(
                new TSaslClientTransport(
                    "GSSAPI", null, server[0], server[1], protection, null, socket));
    try {
      return Subject.doAs(Kerberos.forMetastore(conf), handshake);
    } catch (PrivilegedActionException e) {
      throw new TTransportException(e.getException().getMessage(), e.getException());
    }
  }

  /** The short name of the user whom the metastore sees, who need not own this process. */
  static String user(Configuration conf) throws IOException {
    Optional<Token<?>> token = token(TOKEN_SIGNATURE.in(conf));
    String name;
    if (token.isPresent()) {
      // A delegation token's identifier starts with a version byte, then its owner.
      var identifier = new DataInputStream(new ByteArrayInputStream(token.get().getIdentifier()));
      identifier.skipNBytes(1);
      name = Text.readString(identifier);
    } else {
      name = Kerberos.forMetastore(conf).getPrincipals().iterator().next().getName();
    }
    return name.split("[/@]", 2)[0];
  }

  private static TTransport opened(TTransport transport) throws TTransportException {
    transport.open();
    return transport;
  }

  private static Optional<Token<?>> token(String signature) throws IOException {
    for (Token<?> token : UserGroupInformation.getCurrentUser().getCredentials().getAllTokens()) {
      if (token.getKind().toString().equals(TOKEN_KIND)
          && (signature.isEmpty() || token.getService().toString().equals(signature))) {
        return Optional.of(token);
      }
    }
    return Optional.empty();
  }

  private static void answer(Callback[] callbacks, Token<?> token) {
    Base64.Encoder base64 = Base64.getEncoder();
    for (Callback callback : callbacks) {
      if (callback instanceof NameCallback name) {
        name.setName(base64.encodeToString(token.getIdentifier()));
      } else if (callback instanceof PasswordCallback password) {
        password.setPassword(base64.encodeToString(token.getPassword()).toCharArray());
      } else if (callback instanceof RealmCallback realm) {
        realm.setText(realm.getDefaultText());
      }
    }
  }

  /** The service, the host and the realm. */
  private static String[] serverPrincipal(Address address, Configuration conf) throws IOException {
    String[] parts =
        SecurityUtil.getServerPrincipal(PRINCIPAL.in(conf), address.host()).split("[/@]", -1);
    if (parts.length != 3) {
      throw new UsageException(
          PRINCIPAL.key()
              + " is "
              + Messages.quote(PRINCIPAL.in(conf))
              + ". Set it to the metastore's principal, such as hive/_HOST@EXAMPLE.COM.");
    }
    return parts;
  }
}
