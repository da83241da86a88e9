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

  <artifactId>sluice-query</artifactId>
  <name>Sluice query-only driver</name>
  <description>Builds sluice-query.jar: the driver without the largest database modules</description>

  <properties>
    <bundle.name>sluice-query</bundle.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.sluice</groupId>
      <artifactId>sluice-jdbc</artifactId>
      <!-- LeftOutDatabase stands for each of these. -->
      <exclusions>
        <exclusion>
          <groupId>dev.sluice</groupId>
          <artifactId>sluice-bigquery</artifactId>
        </exclusion>
        <exclusion>
          <groupId>dev.sluice</groupId>
          <artifactId>sluice-duckdb</artifactId>
        </exclusion>
        <exclusion>
          <groupId>dev.sluice</groupId>
          <artifactId>sluice-redshift</artifactId>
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
      </plugin>
    </plugins>
  </build>
</project>
