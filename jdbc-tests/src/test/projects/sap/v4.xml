<?xml version="1.0" encoding="utf-8"?>
<edmx:Edmx Version="4.0" xmlns:edmx="http://docs.oasis-open.org/odata/ns/edmx">
  <edmx:DataServices>
    <Schema Namespace="Shop" xmlns="http://docs.oasis-open.org/odata/ns/edm">
      <EntityType Name="Customer">
        <Key><PropertyRef Name="Code"/></Key>
        <Property Name="Code" Type="Edm.String" Nullable="false"/>
        <Property Name="Name" Type="Edm.String"/>
        <Property Name="Vip" Type="Edm.Boolean"/>
        <Property Name="Since" Type="Edm.Date"/>
        <NavigationProperty Name="Orders" Type="Collection(Shop.Order)" Partner="Customer"/>
      </EntityType>
      <EntityType Name="Order">
        <Key><PropertyRef Name="Id"/></Key>
        <Property Name="Id" Type="Edm.Int32" Nullable="false"/>
        <Property Name="CustomerCode" Type="Edm.String"/>
        <Property Name="Note" Type="Edm.String"/>
        <Property Name="Paid" Type="Edm.Boolean"/>
        <Property Name="Serial" Type="Edm.Int64"/>
        <Property Name="Total" Type="Edm.Decimal" Precision="12" Scale="2"/>
        <Property Name="Weight" Type="Edm.Double"/>
        <Property Name="Due" Type="Edm.Date"/>
        <Property Name="Placed" Type="Edm.DateTimeOffset" Precision="3"/>
        <NavigationProperty Name="Customer" Type="Shop.Customer" Partner="Orders">
          <ReferentialConstraint Property="CustomerCode" ReferencedProperty="Code"/>
        </NavigationProperty>
        <NavigationProperty Name="Lines" Type="Collection(Shop.Line)" Partner="Parent"/>
      </EntityType>
      <EntityType Name="Part">
        <Key><PropertyRef Name="Code"/></Key>
        <Property Name="Code" Type="Edm.String" Nullable="false"/>
        <Property Name="N" Type="Edm.Int32"/>
      </EntityType>
      <EntityType Name="Ticket">
        <Key><PropertyRef Name="Id"/></Key>
        <Property Name="Id" Type="Edm.Guid" Nullable="false"/>
        <Property Name="N" Type="Edm.Int32"/>
      </EntityType>
      <EntityType Name="Holding">
        <Key><PropertyRef Name="Site"/><PropertyRef Name="Item"/></Key>
        <Property Name="Site" Type="Edm.String" Nullable="false"/>
        <Property Name="Item" Type="Edm.Int32" Nullable="false"/>
        <Property Name="N" Type="Edm.Int32"/>
      </EntityType>
      <EntityType Name="Line">
        <Key><PropertyRef Name="OrderId"/><PropertyRef Name="Pos"/></Key>
        <Property Name="OrderId" Type="Edm.Int32" Nullable="false"/>
        <Property Name="Pos" Type="Edm.Int32" Nullable="false"/>
        <Property Name="Quantity" Type="Edm.Int32"/>
        <NavigationProperty Name="Parent" Type="Shop.Order" Partner="Lines">
          <ReferentialConstraint Property="OrderId" ReferencedProperty="Id"/>
        </NavigationProperty>
      </EntityType>
      <EntityContainer Name="Container">
        <EntitySet Name="Customers" EntityType="Shop.Customer">
          <NavigationPropertyBinding Path="Orders" Target="Orders"/>
        </EntitySet>
        <EntitySet Name="Orders" EntityType="Shop.Order">
          <NavigationPropertyBinding Path="Customer" Target="Customers"/>
          <NavigationPropertyBinding Path="Lines" Target="Lines"/>
        </EntitySet>
        <EntitySet Name="Parts" EntityType="Shop.Part"/>
        <EntitySet Name="Tickets" EntityType="Shop.Ticket"/>
        <EntitySet Name="Stock" EntityType="Shop.Holding"/>
        <EntitySet Name="Lines" EntityType="Shop.Line">
          <NavigationPropertyBinding Path="Parent" Target="Orders"/>
        </EntitySet>
      </EntityContainer>
    </Schema>
  </edmx:DataServices>
</edmx:Edmx>
