import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.net.InetAddress;
import javassist.ClassPool;
import javassist.CtClass;

/**
 * The shuffle server and the MapReduce application master listen on every interface. As a Java
 * agent in their JVMs, this turns each wildcard bind into a loopback bind and makes 127.0.0.1 the
 * address that they give out as their own.
 */
public final class LoopbackAgent {
  public static void premain(String unused, Instrumentation jvm) throws Exception {
    String loopback = "java.net.InetAddress.getLoopbackAddress()";
    ClassPool pool = ClassPool.getDefault();
    CtClass net = pool.get("sun.nio.ch.Net");
    net.getMethod(
            "bind", "(Ljava/net/ProtocolFamily;Ljava/io/FileDescriptor;Ljava/net/InetAddress;I)V")
        .insertBefore("if ($3.isAnyLocalAddress()) $3 = " + loopback + ";");
    CtClass address = pool.get("java.net.InetAddress");
    address.getDeclaredMethod("getLocalHost").setBody("return " + loopback + ";");
    jvm.redefineClasses(
        new ClassDefinition(Class.forName(net.getName()), net.toBytecode()),
        new ClassDefinition(InetAddress.class, address.toBytecode()));
  }
}
