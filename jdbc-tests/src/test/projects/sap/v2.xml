<?xml version="1.0" encoding="utf-8"?>
<edmx:Edmx Version="1.0" xmlns:edmx="http://schemas.microsoft.com/ado/2007/06/edmx"
           xmlns:m="http://schemas.microsoft.com/ado/2007/08/dataservices/metadata">
  <edmx:DataServices m:DataServiceVersion="2.0">
    <Schema Namespace="Shop" xmlns="http://schemas.microsoft.com/ado/2008/09/edm">
      <EntityType Name="Customer">
        <Key><PropertyRef Name="Code"/></Key>
        <Property Name="Code" Type="Edm.String" Nullable="false"/>
        <Property Name="Name" Type="Edm.String"/>
        <Property Name="Vip" Type="Edm.Boolean"/>
        <Property Name="Since" Type="Edm.DateTime"/>
        <NavigationProperty Name="Orders" Relationship="Shop.CustomerOrders" FromRole="Customer" ToRole="Order"/>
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
        <Property Name="Due" Type="Edm.DateTime"/>
        <Property Name="Placed" Type="Edm.DateTimeOffset" Precision="3"/>
        <NavigationProperty Name="Customer" Relationship="Shop.CustomerOrders" FromRole="Order" ToRole="Customer"/>
        <NavigationProperty Name="Lines" Relationship="Shop.OrderLines" FromRole="Order" ToRole="Line"/>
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
        <NavigationProperty Name="Parent" Relationship="Shop.OrderLines" FromRole="Line" ToRole="Order"/>
      </EntityType>
      <Association Name="CustomerOrders">
        <End Type="Shop.Customer" Multiplicity="0..1" Role="Customer"/>
        <End Type="Shop.Order" Multiplicity="*" Role="Order"/>
        <ReferentialConstraint>
          <Principal Role="Customer"><PropertyRef Name="Code"/></Principal>
          <Dependent Role="Order"><PropertyRef Name="CustomerCode"/></Dependent>
        </ReferentialConstraint>
      </Association>
      <Association Name="OrderLines">
        <End Type="Shop.Order" Multiplicity="1" Role="Order"/>
        <End Type="Shop.Line" Multiplicity="*" Role="Line"/>
        <ReferentialConstraint>
          <Principal Role="Order"><PropertyRef Name="Id"/></Principal>
          <Dependent Role="Line"><PropertyRef Name="OrderId"/></Dependent>
        </ReferentialConstraint>
      </Association>
      <EntityContainer Name="Container" m:IsDefaultEntityContainer="true">
        <EntitySet Name="Customers" EntityType="Shop.Customer"/>
        <EntitySet Name="Orders" EntityType="Shop.Order"/>
        <EntitySet Name="Parts" EntityType="Shop.Part"/>
        <EntitySet Name="Tickets" EntityType="Shop.Ticket"/>
        <EntitySet Name="Stock" EntityType="Shop.Holding"/>
        <EntitySet Name="Lines" EntityType="Shop.Line"/>
        <AssociationSet Name="CustomerOrdersSet" Association="Shop.CustomerOrders">
          <End EntitySet="Customers" Role="Customer"/>
          <End EntitySet="Orders" Role="Order"/>
        </AssociationSet>
        <AssociationSet Name="OrderLinesSet" Association="Shop.OrderLines">
          <End EntitySet="Orders" Role="Order"/>
          <End EntitySet="Lines" Role="Line"/>
        </AssociationSet>
      </EntityContainer>
    </Schema>
  </edmx:DataServices>
</edmx:Edmx>
