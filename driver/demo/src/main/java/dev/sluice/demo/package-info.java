/** The services of {@code sluice demo}, on loopback: a made-up trading company in OData, and its parcel carrier in REST. */
@NullMarked
package dev.sluice.demo;

import org.jspecify.annotations.NullMarked;
