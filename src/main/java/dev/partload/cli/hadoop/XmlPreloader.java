package dev.partload.cli.hadoop;

import java.io.Writer;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;

/**
 * Starts Java's XML writer on the core that is idle while Hadoop starts. A job's submission needs
 * it, and it first loads every character set.
 */
public final class XmlPreloader extends Thread {
  public XmlPreloader() {
    super("preload-xml");
    setDaemon(true);
  }

  @Override
  public void run() {
    try {
      TransformerFactory.newInstance()
          .newTransformer()
          .transform(
              new DOMSource(
                  DocumentBuilderFactory.newInstance()
                      .newDocumentBuilder()
                      .newDocument()
                      .createElement("a")),
              new StreamResult(Writer.nullWriter()));
    } catch (TransformerException | ParserConfigurationException e) {
      // The submission meets the same failure, and reports it.
    }
  }
}
