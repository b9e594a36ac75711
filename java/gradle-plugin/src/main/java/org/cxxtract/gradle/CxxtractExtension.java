package org.cxxtract.gradle;

import org.gradle.api.NamedDomainObjectContainer;
import org.gradle.api.provider.Property;

/** The {@code cxxtract} block. */
public interface CxxtractExtension {
  /** A path, or a name on PATH. By default the property cxxtract.executable, else cxxtract. */
  Property<String> getExecutable();

  NamedDomainObjectContainer<Binding> getBindings();
}
