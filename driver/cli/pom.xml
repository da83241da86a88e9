<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sluice</groupId>
    <artifactId>sluice</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>sluice-cli</artifactId>
  <name>Sluice command line</name>
  <description>The commands, the shell and the profile wizard; builds sluice.jar</description>

  <properties>
    <jline.version>4.6.0</jline.version>
    <bundle.name>sluice</bundle.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-rest</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-demo</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-reader</artifactId>
      <version>${jline.version}</version>
    </dependency>
    <dependency>
      <groupId>org.jline</groupId>
      <artifactId>jline-terminal-jni</artifactId>
      <version>${jline.version}</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.dhatim</groupId>
      <artifactId>fastexcel</artifactId>
      <version>0.20.2</version>
    </dependency>
    <dependency>
      <groupId>io.swagger.parser.v3</groupId>
      <artifactId>swagger-parser</artifactId>
      <version>2.1.49</version>
      <exclusions>
        <!-- Reads Swagger 1, and brings a JavaScript engine. -->
        <exclusion>
          <groupId>io.swagger</groupId>
          <artifactId>swagger-compat-spec-parser</artifactId>
        </exclusion>
        <!-- These serve to describe Java classes, and not to read documents. -->
        <exclusion>
          <groupId>jakarta.validation</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>jakarta.xml.bind</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <!-- It asks for an older build, for Android. -->
        <exclusion>
          <groupId>com.google.guava</groupId>
          <artifactId>guava</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <directory>src/main/resources</directory>
      </resource>
      <resource>
        <directory>../../examples</directory>
        <targetPath>dev/sluice/cli</targetPath>
        <includes>
          <include>demo.sql</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>licenses</id>
            <phase>prepare-package</phase>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <configuration>
          <!-- JLine names its providers' classes in files. src/main/resources has those files with the new names. -->
          <filters combine.children="append">
            <filter>
              <artifact>org.jline:*</artifact>
              <excludes>
                <exclude>META-INF/jline/**</exclude>
              </excludes>
            </filter>
          </filters>
          <relocations combine.children="append">
            <relocation>
              <pattern>io.swagger.</pattern>
              <shadedPattern>dev.sluice.shaded.io.swagger.</shadedPattern>
            </relocation>
            <relocation>
              <pattern>META-INF/jline/</pattern>
              <shadedPattern>META-INF/sluice/jline/</shadedPattern>
            </relocation>
            <relocation>
              <pattern>org.jline.</pattern>
              <shadedPattern>dev.sluice.shaded.org.jline.</shadedPattern>
              <excludes>
                <exclude>org.jline.nativ.**</exclude>
              </excludes>
            </relocation>
          </relocations>
          <transformers combine.children="append">
            <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
              <mainClass>dev.sluice.cli.Main</mainClass>
              <manifestEntries>
                <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                <Multi-Release>true</Multi-Release>
              </manifestEntries>
            </transformer>
          </transformers>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
