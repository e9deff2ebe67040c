package engine

import (
	"github.com/velero-skew/velero-skew/internal/config"
	"github.com/velero-skew/velero-skew/internal/convert"
	"github.com/velero-skew/velero-skew/internal/convert/builtin"
	"github.com/velero-skew/velero-skew/internal/rules"
)

// NewCatalog returns the built-in kinds, the shipped packs, the packs of the
// configuration and any further ones, each winning over those before it.
func NewCatalog(c config.Config, more ...*rules.Pack) (*convert.Catalog, error) {
	var packs []*rules.Pack
	for _, text := range c.Packs {
		pack, err := rules.Parse(text.Name, []byte(text.Text))
		if err != nil {
			return nil, err
		}
		packs = append(packs, pack)
	}
	catalog := convert.NewCatalog()
	builtin.Register(catalog)
	if err := rules.Register(catalog, append(packs, more...)...); err != nil {
		return nil, err
	}
	return catalog, nil
}
