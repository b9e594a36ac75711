/** The annotations from which the binder implements an interface. */
package org.cxxtract.metadata;
