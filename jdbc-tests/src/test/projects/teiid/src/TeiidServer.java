import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import javax.servlet.DispatcherType;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.servlet.FilterHolder;
import org.eclipse.jetty.servlet.ServletContextHandler;
import org.h2.jdbcx.JdbcDataSource;
import org.teiid.adminapi.Model;
import org.teiid.adminapi.impl.ModelMetaData;
import org.teiid.odata.api.Client;
import org.teiid.olingo.service.LocalClient;
import org.teiid.olingo.web.ODataFilter;
import org.teiid.olingo.web.ODataServlet;
import org.teiid.runtime.EmbeddedConfiguration;
import org.teiid.runtime.EmbeddedServer;
import org.teiid.translator.jdbc.h2.H2ExecutionFactory;

/**
 * Teiid's OData 4 server on loopback, over an H2 database that the script in its argument fills. It prints the service's
 * address, and ends with its standard input.
 */
public final class TeiidServer {
    private static final String MODEL = """
            CREATE FOREIGN TABLE Customers (Code string PRIMARY KEY, Name string, Vip boolean, Since date);
            CREATE FOREIGN TABLE Orders (
                Id integer PRIMARY KEY, CustomerCode string, Note string, Paid boolean, Serial long, Total decimal(12, 2),
                Weight double, Due date, Placed timestamp,
                CONSTRAINT Customer FOREIGN KEY (CustomerCode) REFERENCES Customers (Code));
            CREATE FOREIGN TABLE Lines (
                OrderId integer, Pos integer, Quantity integer, PRIMARY KEY (OrderId, Pos),
                CONSTRAINT Parent FOREIGN KEY (OrderId) REFERENCES Orders (Id));
            CREATE FOREIGN TABLE Parts (Code string PRIMARY KEY, N integer);
            CREATE FOREIGN TABLE Tickets (Id string PRIMARY KEY, N integer);
            CREATE FOREIGN TABLE Stock (Site string, Item integer, N integer, PRIMARY KEY (Site, Item));
            CREATE VIRTUAL PROCEDURE WithNote(wanted string) RETURNS TABLE (Id integer, Total decimal(12, 2))
                OPTIONS (UPDATECOUNT 0) AS SELECT Id, Total FROM Orders WHERE Note = wanted;
            CREATE VIRTUAL PROCEDURE PlacedAfter(moment timestamp) RETURNS TABLE (Id integer, Total decimal(12, 2))
                OPTIONS (UPDATECOUNT 0) AS SELECT Id, Total FROM Orders WHERE Placed > moment;
            CREATE VIRTUAL PROCEDURE Heavier(least double, paid boolean, by_day date)
                RETURNS TABLE (Id integer, Total decimal(12, 2)) OPTIONS (UPDATECOUNT 0)
                AS SELECT Id, Total FROM Orders o WHERE Weight > least AND o.Paid = Heavier.paid AND Due <= by_day;
            CREATE VIRTUAL PROCEDURE Dearer(least decimal(12, 2), above long)
                RETURNS TABLE (Id integer, Total decimal(12, 2)) OPTIONS (UPDATECOUNT 0)
                AS SELECT Id, Total FROM Orders WHERE Total > least AND Serial > above;
            """;

    public static void main(String[] args) throws Exception {
        JdbcDataSource database = new JdbcDataSource();
        database.setURL("jdbc:h2:mem:shop;DB_CLOSE_DELAY=-1");
        try (Connection connection = database.getConnection()) {
            connection.createStatement().execute(Files.readString(Path.of(args[0])));
        }

        EmbeddedServer teiid = new EmbeddedServer();
        teiid.start(new EmbeddedConfiguration());
        H2ExecutionFactory translator = new H2ExecutionFactory();
        translator.start();
        teiid.addTranslator("h2", translator);
        teiid.addConnectionFactory("h2", database);
        ModelMetaData model = new ModelMetaData();
        model.setName("shop");
        model.setModelType(Model.Type.PHYSICAL);
        model.addSourceMapping("h2", "h2", "h2");
        model.addSourceMetadata("DDL", MODEL);
        teiid.deployVDB("sales", model);

        Map<Object, Future<Boolean>> loading = new ConcurrentHashMap<>();
        FilterHolder filter = new FilterHolder(new ODataFilter() {
            @Override
            public Client buildClient(String name, String version, Properties properties) {
                return new LocalClient(name, version, properties, loading) {
                    @Override
                    public Connection open() throws SQLException {
                        connection = buildConnection(teiid.getDriver(), name, version, properties);
                        return connection;
                    }
                };
            }
        });
        filter.setInitParameter("batch-size", "40");
        filter.setInitParameter("explicit-vdb-version", "false");
        ServletContextHandler context = new ServletContextHandler();
        context.setContextPath("/odata4");
        context.addServlet(ODataServlet.class, "/*");
        context.addFilter(filter, "/*", EnumSet.allOf(DispatcherType.class));
        Server jetty = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        jetty.setHandler(context);
        jetty.start();

        System.out.println("http://127.0.0.1:" + jetty.getURI().getPort() + "/odata4/sales/shop");
        System.in.readAllBytes();
        System.exit(0);
    }
}
