package org.cxxtract.gradle;

import org.gradle.api.NamedDomainObjectContainer;
import org.gradle.api.provider.Property;

/** The {@code cxxtract} block. */
public interface CxxtractExtension {
  /**
   * A command to use in place of the one from the repository: a path, or a name on PATH. By
   * default, the property cxxtract.executable.
   */
  Property<String> getExecutable();

  NamedDomainObjectContainer<Binding> getBindings();
}
